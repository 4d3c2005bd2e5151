// A mistake in the caller's own arguments is a TypeError.

/** @param {unknown} condition @param {string} message @returns {asserts condition} */
export function need(condition, message) {
  if (!condition) throw new TypeError(message);
}
