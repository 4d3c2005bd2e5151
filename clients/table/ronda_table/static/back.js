// @ts-check
// Back closes what lies on top (a dialog, the menu, a screen) before it leaves the site.
//
// Each layer has an entry in the history, at the same URL. A layer that is closed by its own button
// leaves its entry for the next one, since taking it away would race with the page's navigation.

/** @type {(() => void)[]} */
const layers = [];
const position = () => ({ depth: history.state?.layers ?? 0, href: location.href });
let last = position();

/** @param {number} depth */
const closeAbove = (depth) => layers.splice(depth).reverse().forEach((close) => close());

/** Has Back call `close`. Gives the function to call if the layer closes in another way.
 * @param {() => void} close */
export function onBack(close) {
  layers.push(close);
  while (position().depth < layers.length) history.pushState({ layers: position().depth + 1 }, "");
  last = position();
  return () => {
    const index = layers.indexOf(close);
    if (index < 0) return;
    closeAbove(index + 1);
    layers.pop();
  };
}

addEventListener("popstate", () => {
  const now = position();
  if (now.href !== last.href) closeAbove(0);
  else if (layers.length > now.depth) closeAbove(now.depth);
  else if (now.depth < last.depth) history.back();
  last = now;
});
