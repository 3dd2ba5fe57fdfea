/** Finding and making elements, with their types checked. */

/**
 * Return the first element that matches, or throw.
 * @template {Element} T
 * @param {string} selector
 * @param {new () => T} type
 * @param {ParentNode} within
 * @returns {T}
 */
export function find(selector, type, within = document) {
  const found = within.querySelector(selector);
  if (found instanceof type) return found;
  throw new Error(`the page has no ${selector}`);
}

/** @param {string} selector @param {ParentNode} within */
export const html = (selector, within = document) => find(selector, HTMLElement, within);

/**
 * Make an element that holds text, never markup.
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 */
export function make(tag, text = "", className = "") {
  const element = document.createElement(tag);
  element.textContent = text;
  if (className) element.className = className;
  return element;
}

/**
 * @template {keyof SVGElementTagNameMap} K
 * @param {K} tag
 * @param {Record<string, string>} attributes
 */
export function makeSvg(tag, attributes = {}) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  return element;
}

/** Return a copy of a template's one element. @param {string} selector */
export function copyOf(selector) {
  const { content } = find(selector, HTMLTemplateElement);
  return html("*", /** @type {DocumentFragment} */ (content.cloneNode(true)));
}

/** Fill the one blank of a sentence from the page. @param {string | undefined} sentence @param {string} value */
export const filled = (sentence, value) => (sentence ?? "").replace(/\{\w+\}/, () => value);

/** Return one of the page's sentences, with its blanks filled.
 * @param {string} name @param {Record<string, string | number>} blanks */
export const word = (name, blanks = {}) =>
  (html("#words").dataset[name] ?? "").replace(/\{(\w+)\}/g, (_whole, blank) => String(blanks[blank]));

/** Show a dialog, and resolve to whether its "yes" closed it. @param {string} selector */
export function confirmed(selector) {
  const dialog = find(selector, HTMLDialogElement);
  dialog.returnValue = "";
  dialog.showModal();
  return new Promise((resolve) => {
    dialog.addEventListener("close", () => resolve(dialog.returnValue === "yes"), { once: true });
  });
}

/** Return the selects of one group of options. @param {string} group */
export const selectsOf = (group) =>
  [...document.querySelectorAll("select")].filter((select) => select.dataset.group === group);

/** Return a group's options by name. @param {string} group */
export const valuesOf = (group) =>
  Object.fromEntries(selectsOf(group).map((select) => [select.name, select.value]));
