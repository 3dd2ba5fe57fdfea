/** What the browser remembers. Where storage is forbidden or full, nothing is. */

/** @param {"localStorage" | "sessionStorage"} place @param {string} name @returns {any} */
export function recall(place, name) {
  try {
    return JSON.parse(window[place].getItem(`tablier:${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {"localStorage" | "sessionStorage"} place @param {string} name @param {unknown} value */
export function remember(place, name, value) {
  try {
    window[place].setItem(`tablier:${name}`, JSON.stringify(value));
  } catch {
    // The page works without it.
  }
}
