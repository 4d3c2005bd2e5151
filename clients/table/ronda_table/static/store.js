// What a reload must not lose. Each tab has its own, so two tabs play two matches.
// A browser may refuse storage; the page then still works, until it is reloaded.

export function recall(name, storage = "sessionStorage") {
  try {
    return JSON.parse(window[storage].getItem(`ronda.${name}`));
  } catch {
    return null;
  }
}

export function keep(name, value, storage = "sessionStorage") {
  try {
    window[storage].setItem(`ronda.${name}`, JSON.stringify(value));
  } catch (error) {
    console.warn(`A reload will lose the ${name}:`, error);
  }
}
