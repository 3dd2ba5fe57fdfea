/** The moves in words: a sentence a line, with a count in place of repeats. */

import { html, make, makeSvg } from "../lib/dom.js";
import { speak } from "./speech.js";

/** @typedef {import("../board/unpack.js").Entry} Entry */

const MOST_SPOKEN = 24; // moves; a long absence is not read out from its start

/** @type {Entry[]} */
let entries = [];
/** What each item of the list shows, the oldest first. @type {string[]} */
let shown = [];

/**
 * Return each run of like neighbours as its first member and its length.
 * @template T
 * @param {T[]} things @param {(thing: T) => string} keyOf
 */
function runs(things, keyOf) {
  /** @type {{first: T, count: number}[]} */
  const found = [];
  for (const thing of things) {
    const last = found.at(-1);
    if (last && keyOf(last.first) === keyOf(thing)) last.count += 1;
    else found.push({ first: thing, count: 1 });
  }
  return found;
}

/** @param {Entry[]} some */
function merged(some) {
  return runs(some, ({ seat, lines }) => JSON.stringify([seat, lines])).map(({ first, count: times }) => ({
    seat: first.seat,
    lines: runs(first.lines, String).map(({ first: line, count }) => (count * times > 1 ? `${line} ×${count * times}` : line)),
  }));
}

/** @param {Pick<Entry, "seat" | "lines">} entry @param {string[]} badges */
function item({ seat, lines }, badges) {
  const element = make("li");
  if (seat !== null && seat >= 0) {
    const badge = makeSvg("svg", { viewBox: "-50 -50 100 100", "aria-hidden": "true" });
    badge.innerHTML = badges[seat];
    element.append(badge);
  }
  element.append(...lines.map((line) => make("p", line, seat === null ? "comment" : "")));
  return element;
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
