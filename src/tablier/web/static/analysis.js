/** The analysis board: any position, every seat's moves, and chosen dice or cards. */

import { patiently, trying } from "./api.js";
import * as card from "./card.js";
import { find, html, selectsOf, valuesOf } from "./dom.js";
import { Explorer } from "./explorer.js";
import { recall, remember } from "./storage.js";

const game = html("#match").dataset.game ?? "";
const key = `analysis:${game}`;
const dialog = find("#setting-up", HTMLDialogElement);
const pasted = find("#pasted", HTMLTextAreaElement);

const explorer = new Explorer(() => {
  card.clear();
  remember("localStorage", key, { version: 1, start: study.start, line: explorer.line, ply: study.moves.length });
});
const { study } = explorer;

/** @param {string | null} position */
function begin(position) {
  const start = { game, options: valuesOf("options"), position };
  const open = async () => {
    await explorer.branch([], { start });
    explorer.line = { moves: [], movers: [] };
    explorer.changed();
    dialog.close();
  };
  void trying(open, (sentence) => (html("#setting-up-problem").textContent = sentence));
}

html("#set-up").addEventListener("click", () => {
  const options = /** @type {Record<string, string>} */ (study.frame?.match.options ?? {});
  for (const select of selectsOf("options")) select.value = options[select.name] ?? select.value;
  pasted.value = study.frame?.match.position ?? "";
  html("#setting-up-problem").textContent = "";
  dialog.showModal();
  pasted.select();
});
html("#from-opening").addEventListener("click", () => begin(null));
html("#setting-up-cancel").addEventListener("click", () => dialog.close());
html("form", dialog).addEventListener("submit", (event) => {
  event.preventDefault();
  begin(pasted.value);
});
pasted.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  begin(pasted.value);
});

const saved = recall("localStorage", key);
if (saved?.line) explorer.line = saved.line;
const resume = () => explorer.branch(saved.line.moves.slice(0, saved.ply), { start: saved.start });
if (!saved?.line || !(await study.guarded(() => patiently(resume)))) {
  explorer.line = { moves: [], movers: [] };
  await study.guarded(() => explorer.branch([]));
}
