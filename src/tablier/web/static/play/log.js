/** The moves in words: a sentence a line, with a count in place of repeats. */

import { html, make, makeSvg } from "../lib/dom.js";
import { speak } from "./speech.js";

/** @typedef {import("../board/unpack.js").Entry} Entry */
/** @typedef {(ply: number) => void} Visit */

const MOST_SPOKEN = 24; // moves; a long absence is not read out from its start

/** @type {Entry[]} */
let entries = [];
/** What each item of the list shows, the oldest first. @type {string[]} */
let shown = [];
/** @type {Visit | null} */
let visit = null;

/** Make each move a button that leads to its position. @param {Visit} chosen */
export function leadTo(chosen) {
  visit = chosen;
}

/** Return the moves as they are listed, the oldest first. */
export const steps = () => merged(entries).filter(({ seat }) => seat !== null);

/** Mark the move that the board shows, if it is an earlier one. @param {number | null} ply */
export function mark(ply) {
  for (const button of html("#log").querySelectorAll("button")) button.ariaCurrent = button.value === String(ply) ? "true" : null;
}

/**
 * Return each run of like neighbours as its last member and its length.
 * @template T
 * @param {T[]} things @param {(thing: T) => string} keyOf
 */
function runs(things, keyOf) {
  /** @type {{last: T, count: number}[]} */
  const found = [];
  for (const thing of things) {
    const run = found.at(-1);
    if (run && keyOf(run.last) === keyOf(thing)) Object.assign(run, { last: thing, count: run.count + 1 });
    else found.push({ last: thing, count: 1 });
  }
  return found;
}

/** @param {Entry[]} some */
function merged(some) {
  return runs(some, ({ seat, lines }) => JSON.stringify([seat, lines])).map(({ last, count: times }) => ({
    ...last,
    lines: runs(last.lines, String).map(({ last: line, count }) => (count * times > 1 ? `${line} ×${count * times}` : line)),
  }));
}

/** @param {Entry} entry @param {string[]} badges */
function item({ ply, seat, lines }, badges) {
  const [row, element] = [make("li"), make(visit && seat !== null ? "button" : "div")];
  if (element instanceof HTMLButtonElement) {
    element.value = String(ply);
    element.addEventListener("click", () => visit?.(ply));
  }
  if (seat !== null && seat >= 0) {
    const badge = makeSvg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" });
    badge.innerHTML = badges[seat];
    element.append(badge);
  }
  element.append(...lines.map((line) => make("span", line, seat === null ? "comment" : "")));
  row.append(element);
  return row;
}

/** Bring the list up to a frame, and speak the moves not seen before.
 * @param {import("../board/unpack.js").Frame} frame @param {string[]} badges */
export function show({ kept, seen, log }, badges) {
  const list = html("#log");
  if (!kept) forget();
  entries = [...entries.filter(({ ply }) => ply <= kept), ...log];
  const items = merged(entries);
  const keys = items.map((each) => JSON.stringify(each));
  let same = 0;
  while (same < keys.length && keys[same] === shown[same]) same += 1;
  while (list.children.length > same) list.firstElementChild?.remove();
  for (const each of items.slice(same)) list.prepend(item(each, badges));
  shown = keys;
  for (const { lines } of merged(log.filter(({ ply }) => ply > seen)).slice(-MOST_SPOKEN)) speak(lines.join(" "));
}

export function forget() {
  entries = [];
  shown = [];
  html("#log").replaceChildren();
}
