/** The words beside the board: what to do now, the buttons, the players, notes and moves. */

import { copyOf, find, html, make } from "../lib/dom.js";
import { handTo, showSheet } from "./card.js";
import * as log from "./log.js";

/**
 * @typedef {import("../board/unpack.js").Frame} Frame
 * @typedef {{caption: string, press: () => void, look?: string, repeats?: boolean}} Choice
 */

/** @type {string[]} */
let badges = [];
let shownNotes = "";
/** The row in which the keyboard was on a button that has gone. @type {HTMLElement | null} */
let owing = null;

/** @param {string} sentence @param {string} before what led up to it, said more softly */
export function say(sentence, before = "") {
  html("#say").textContent = sentence;
  html("#last").textContent = before === sentence ? "" : before;
}

/** Say why something cannot be done, until the board next changes. @param {string} sentence */
export function showRefusal(sentence) {
  html("#refusal").textContent = sentence;
  if (!sentence) return;
  handTo("turn");
  showSheet(null);
}

/** Return the latest move in words. */
export const lastMove = () => log.steps().at(-1)?.lines.join(" ") ?? "";

/** @param {string} text @param {"" | "yours" | "over"} mood */
export function headline(text, mood) {
  html("#headline").textContent = text;
  html(".turn").className = `turn ${mood}`;
}

/**
 * Rebuild the buttons. The keyboard stays on the same caption, or goes to the main button, or
 * else, unless these buttons are only passing, to `fallback`.
 * @param {Choice[]} choices @param {(() => void) | null} fallback
 */
export function offer(choices, fallback, row = html("#choices")) {
  const focused = row.contains(document.activeElement) ? document.activeElement : null;
  const focusOwed = Boolean(focused?.matches(":focus-visible")) || (owing === row && document.activeElement === document.body);
  if (focusOwed || owing === row) owing = focusOwed ? row : null;
  const buttons = choices.map(({ caption, press, look, repeats }) => {
    const button = make("button", caption, look);
    button.toggleAttribute("data-repeats", Boolean(repeats));
    button.addEventListener("click", press);
    return button;
  });
  row.replaceChildren(...buttons);
  if (!focusOwed) return;
  const heir = buttons.find((button) => button.textContent === focused?.textContent)
    ?? buttons.find((button) => button.className && (button.className !== "plain" || !fallback));
  if (heir) heir.focus();
  else fallback?.();
}

/** @param {string[]} emblems */
export function useBadges(emblems) {
  badges = emblems;
}

/** Show who plays. @param {Frame} frame */
export function showSeats({ match, series, result }) {
  const rows = match.seats.map(({ title, name, team, stand_in: standIn }, seat) => {
    const row = copyOf("#seat");
    find("svg", SVGSVGElement, row).innerHTML = badges[seat];
    html("strong", row).textContent = title;
    html("bdi", row).textContent = name;
    html(".stand-in", row).textContent = [team, standIn].filter(Boolean).join(" · ");
    for (const part of [".standing", ".presence"]) {
      const old = html("#seats").children[seat]?.querySelector(part);
      if (old) html(part, row).replaceWith(old);
    }
    html(".series", row).hidden = !series;
    html("b", row).textContent = series?.[seat] ?? "";
    if (seat === match.player || match.winners?.includes(seat)) row.ariaCurrent = "true";
    return row;
  });
  html("#seats").replaceChildren(...rows);
  html("#ruling").textContent = result?.ruling ?? "";
  html("#position").textContent = match.position;
  html("#legal").textContent = match.legal.join(" ");
}

/** Show a picture's standings and notes. @param {Pick<import("../board/unpack.js").Picture, "standings" | "notes">} picture */
export function showNotes({ standings, notes }) {
  for (const [seat, line] of standings.entries()) {
    const standing = html("#seats").children[seat]?.querySelector(".standing");
    if (standing) standing.textContent = line;
  }
  if (JSON.stringify(notes) === shownNotes) return;
  shownNotes = JSON.stringify(notes);
  const sections = Object.entries(notes ?? {}).map(([heading, lines]) => {
    const [section, list] = [make("section"), make("ul")];
    list.append(...lines.map((line) => make("li", line)));
    section.append(make("h3", heading), list);
    return section;
  });
  html("#notes").replaceChildren(...sections);
}

/** Bring the moves in words up to a frame. @param {Frame} frame */
export function showLog(frame) {
  log.show(frame, badges);
}

/** Leave nothing that one seat may know and the next may not. */
export function forget() {
  say("");
  showRefusal("");
  offer([], null);
  showNotes({ standings: badges.map(() => ""), notes: null });
  log.forget();
  for (const id of ["#position", "#legal"]) html(id).replaceChildren();
  forgetSaid();
}

/** Drop what has been spoken and typed, which no later frame replaces. */
export function forgetSaid() {
  html("#speech").replaceChildren();
  find("#typed", HTMLInputElement).value = "";
}
