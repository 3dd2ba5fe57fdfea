/** The rules, opened over the board. Their text is that of the Rules screen. */

import { enlivenDiagrams } from "../board/diagrams.js";
import { url } from "../lib/addresses.js";
import { request, trying } from "../lib/api.js";
import { find, html, make } from "../lib/dom.js";

const dialog = find("#rules", HTMLDialogElement);
const text = html("#rules-text");
const first = `/rules/${html("#match").dataset.game}`;
/** For each rule that the coach explains, the place of its heading. @type {Record<string, number | undefined>} */
const places = JSON.parse(dialog.dataset.places ?? "{}");
let [loaded, inQuestion] = ["", ""];

/** @param {string} path */
async function load(path) {
  if (path === loaded) return;
  const page = new DOMParser().parseFromString(await (await request("GET", path)).text(), "text/html");
  text.replaceChildren(html(".book", page));
  enlivenDiagrams(text);
  [loaded, text.scrollTop] = [path, 0];
}

/** @param {string} sentence */
function fail(sentence) {
  text.replaceChildren(make("p", sentence, "problem"));
  loaded = "";
}

/** Note the rule that has just mattered. @param {string} code */
export function noteRule(code) {
  inQuestion = code;
}

export function openRules(code = inQuestion) {
  dialog.showModal();
  return trying(async () => {
    await load(first);
    text.querySelectorAll("h1, h2, h3")[places[code] ?? -1]?.scrollIntoView();
  }, fail);
}

text.addEventListener("click", (event) => {
  const address = event.target instanceof Element && event.target.closest(".tabs a")?.getAttribute("href");
  if (!address) return;
  event.preventDefault();
  void trying(() => load(address.slice(url("").length)), fail);
});
