/**
 * The card that holds the messages, and the sheets that take its place on a small screen.
 * `phone.css` says which message shows. This makes room for it.
 */

import { html } from "../lib/dom.js";

const [match, card, area, readAll] = ["#match", "#card", ".table-area", "#read-all"].map((each) => html(each));
const openers = [...html("#tools").querySelectorAll("button")].filter(({ dataset }) => dataset.sheet);

/** Give the word to the turn or to the coach, where only one can have it. @param {"turn" | "coach"} speaker */
export function handTo(speaker) {
  card.dataset.speaker = speaker;
}

/** Say what the turn is at. @param {"telling" | "resting" | "drafting"} stage */
export function setStage(stage) {
  card.dataset.stage = stage;
}

/** Let the board take back the room that earlier messages needed. No move is half made. */
export function relax() {
  match.classList.remove("crowded");
  match.style.removeProperty("--held");
  fit();
}

/** @param {string | null} name "moves", "more", or null for the card */
export function showSheet(name) {
  if (name === (match.dataset.sheet ?? null)) return;
  if (name) match.dataset.sheet = name;
  else delete match.dataset.sheet;
  for (const opener of openers) opener.ariaExpanded = String(opener.dataset.sheet === name);
  html("#panel").scrollTop = 0;
  relax();
}

/** @param {Element} box */
const overflows = (box) => box.scrollHeight > box.clientHeight + 1;

/** Mark the words that have too little room, and return whether there are any. */
function markCut() {
  const all = [...card.querySelectorAll(".words")];
  const cut = all.filter(overflows);
  for (const words of all) words.classList.toggle("cut", cut.includes(words));
  return cut.length > 0 || [card, ...card.querySelectorAll("section:not(.silent)")].some(overflows);
}

function fit() {
  if (card.classList.contains("whole")) return;
  readAll.hidden = true;
  if (markCut()) match.classList.add("crowded");
  readAll.hidden = !markCut();
  if (readAll.hidden) return;
  match.style.removeProperty("--held");
  markCut();
}

/** @param {boolean} whole whether the card covers the board */
function spread(whole) {
  card.classList.toggle("whole", whole);
  readAll.ariaExpanded = String(whole);
  readAll.textContent = readAll.dataset[whole ? "less" : "more"] ?? "";
  markCut();
  fit();
}

spread(false);
readAll.addEventListener("click", () => spread(!card.classList.contains("whole")));
card.addEventListener("click", ({ target }) => {
  if (target instanceof HTMLButtonElement && target !== readAll) spread(false);
});
new MutationObserver((changes) => changes.some(({ target }) => target !== readAll) && fit())
  .observe(card, { subtree: true, childList: true, attributeFilter: ["data-speaker", "data-stage", "data-kind"] });
addEventListener("resize", relax);
html("#board").addEventListener("pointerdown", () => match.style.setProperty("--held", `${area.clientHeight}px`));

for (const row of [html("#tools"), html("#actions")]) {
  row.addEventListener("click", ({ target }) => {
    const button = target instanceof Element ? target.closest("button") : null;
    if (!button || button.closest("#zooms")) return;
    const { sheet = null } = button.dataset;
    showSheet(sheet === match.dataset.sheet ? null : sheet);
  }, true);
}
html("#board").addEventListener("click", () => showSheet(null));
addEventListener("keydown", ({ key }) => key === "Escape" && showSheet(null));
