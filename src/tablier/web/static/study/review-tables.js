/** A review's tables: how each seat played, and the list of graded moves. */

import { html, make, word } from "../lib/dom.js";
import { SIGNS } from "./graph.js";

/**
 * @typedef {import("../play/coach-card.js").Remark} Remark
 * @typedef {{ply: number, seat: number, move: string, name: string, best: string, grade: string | null,
 *   lost: boolean, chances: number[], luck: string, heading: string, fault: Remark, remedy: Remark}} Verdict
 */

/** @param {import("../board/unpack.js").Seat[]} seats @param {Record<string, string | number | null>[]} standings */
export function showStandings(seats, standings) {
  const table = html("#standings");
  for (const [seat, { title, name }] of seats.entries()) {
    const heading = make("th", title);
    heading.append(make("bdi", name, "soft"));
    html("thead tr", table).append(heading);
    for (const row of table.querySelectorAll("tr")) {
      const value = standings[seat][row.dataset.figure ?? ""];
      if (value !== undefined) row.append(make("td", String(value ?? word("unmeasured"))));
      row.hidden = value === null && row.dataset.figure !== "accuracy";
    }
  }
  table.hidden = false;
}

/** Name the graph's lines. @param {string[]} titles @param {number} near */
export function showKey(titles, near) {
  const names = titles.length > 2 ? titles.map((title, seat) => make("span", title, `key seat${seat % 3}`)) : [make("span", titles[near], "key seat0")];
  html("#graph-key").replaceChildren(...names);
}

/** @param {Verdict} verdict @param {number} number @param {string} title @param {() => void} open */
export function listMistake({ grade, name }, number, title, open) {
  const [item, button] = [make("li"), make("button", "", "plain")];
  const sign = make("b", SIGNS[grade ?? ""], `sign ${grade}`);
  sign.ariaHidden = "true";
  button.append(sign, make("span", `${word(grade ?? "")}, `, "unseen"), word("move", { number, seat: title, move: name }));
  button.addEventListener("click", open);
  item.append(button);
  html("#mistakes").append(item);
  html("#mistakes-section").hidden = false;
}
