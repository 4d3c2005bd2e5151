// Builds and updates elements. Strings only ever become text nodes or attribute values.

const SVG = "http://www.w3.org/2000/svg";
const handlersOf = new WeakMap();

function fill(node, properties, children) {
  const handlers = {};
  for (const [name, value] of Object.entries(properties)) {
    if (value === undefined || value === null) continue;
    if (typeof value === "function") handlers[name] = value;
    else if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (name.startsWith("aria-") || typeof value !== "boolean") node.setAttribute(name, value);
    else node.toggleAttribute(name, value);
  }
  handlersOf.set(node, handlers);
  Object.assign(node, handlers);
  node.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return node;
}

/** `h("button", {class: "primary", onclick}, "Deal")`. False and null children are left out. */
export function h(tag, properties = {}, ...children) {
  return fill(document.createElement(tag), properties, children);
}

export function svg(tag, properties = {}, ...children) {
  return fill(document.createElementNS(SVG, tag), properties, children);
}

/** `classes("card", {picked: true})` */
export function classes(base, flags) {
  return [base, ...Object.keys(flags).filter((name) => flags[name])].join(" ");
}

/** A button that, without `onclick`, is shown as unusable but keeps the keyboard's focus. */
export function button(label, onclick, properties = {}) {
  const usable = onclick ? { onclick } : { "aria-disabled": true };
  return h("button", { type: "button", "data-key": label, ...usable, ...properties }, label);
}

export const sleep = (ms) => (ms > 0 ? new Promise((done) => setTimeout(done, ms)) : undefined);

export function times(count, make) {
  return Array.from({ length: Math.max(count, 0) }, (_, index) => make(index));
}

function byKey(nodes) {
  const seen = new Map();
  return new Map(
    nodes.map((node) => {
      const key = `${node.nodeName} ${node.dataset?.key ?? ""}`;
      seen.set(key, (seen.get(key) ?? 0) + 1);
      return [`${key} ${seen.get(key)}`, node];
    }),
  );
}

/**
 * Makes `parent` hold `children`, keeping the elements that match by tag and `data-key`,
 * so that a redraw loses neither the focus nor a tap that has begun.
 */
export function redraw(parent, children) {
  const old = byKey([...parent.childNodes]);
  const wanted = byKey(children.filter(Boolean));
  for (const [key, node] of old) if (!wanted.has(key)) node.remove();
  let next = parent.firstChild;
  for (const [key, model] of wanted) {
    const node = old.has(key) ? imitate(old.get(key), model) : model;
    if (node === next) next = next.nextSibling;
    else parent.insertBefore(node, next);
  }
}

function imitate(node, model) {
  if (node === model) return node;
  if (node.nodeType === Node.TEXT_NODE) {
    if (node.data !== model.data) node.data = model.data;
    return node;
  }
  for (const name of node.getAttributeNames()) {
    if (name !== "tabindex" && !model.hasAttribute(name)) node.removeAttribute(name);
  }
  for (const { name, value } of model.attributes) {
    if (node.getAttribute(name) === value) continue;
    // The page's security policy forbids setting the style attribute, but not the property.
    if (name === "style") node.style.cssText = value;
    else node.setAttribute(name, value);
  }
  for (const name of Object.keys(handlersOf.get(node))) node[name] = null;
  handlersOf.set(node, handlersOf.get(model));
  Object.assign(node, handlersOf.get(model));
  redraw(node, [...model.childNodes]);
  return node;
}
