// What a reload must not lose: by default for this tab, or with "localStorage" for good.
// A browser may refuse storage; the page then still works, until it is reloaded.

const PREFIX = "ronda.";

/** How many moves of a match's story are kept. */
export const MOST_LINES = 30;

export function recall(name, storage = "sessionStorage") {
  try {
    return JSON.parse(window[storage].getItem(PREFIX + name));
  } catch {
    return null;
  }
}

/** Every value whose name starts so. */
export function recallAll(start, storage) {
  try {
    const keys = Object.keys(window[storage]).filter((key) => key.startsWith(PREFIX + start));
    return keys.map((key) => recall(key.slice(PREFIX.length), storage));
  } catch {
    return [];
  }
}

/** Keeps a value, or forgets it if that is null. Gives false if the browser would not. */
export function keep(name, value, storage = "sessionStorage") {
  try {
    if (value === null) window[storage].removeItem(PREFIX + name);
    else window[storage].setItem(PREFIX + name, JSON.stringify(value));
    return true;
  } catch (error) {
    console.warn(`A reload will lose the ${name}:`, error);
    return false;
  }
}
