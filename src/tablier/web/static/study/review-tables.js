/** A review's tables: how each seat played, and the list of graded moves. */

import { html, make, word } from "../lib/dom.js";
import { SIGNS } from "./graph.js";

/**
 * @typedef {import("../play/coach-card.js").Remark} Remark
 * @typedef {{ply: number, seat: number, move: string, name: string, best: string, grade: string | null,
 *   lost: boolean, chances: number[], luck: string, heading: string, fault: Remark, remedy: Remark,
 *   number: number, loss: number, preview: string}} Verdict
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

/** @param {Verdict} verdict @param {import("../board/unpack.js").Seat[]} seats */
export const titleOf = ({ number, seat, name }, seats) => word("move", { number, seat: seats[seat].title, move: name });

/** Return the graded moves, the costliest first. A missed win may cost nothing, yet is a blunder.
 * @param {Verdict[]} verdicts */
export function byCost(verdicts) {
  const rank = (/** @type {Verdict} */ { grade }) => Object.keys(SIGNS).indexOf(grade ?? "");
  return verdicts.filter(({ grade }) => grade).sort((one, other) => other.loss - one.loss || rank(one) - rank(other));
}

/**
 * List each seat's graded moves apart, the reader's first.
 * @param {Verdict[]} graded @param {import("../board/unpack.js").Seat[]} seats @param {number[]} held
 * @param {(verdict: Verdict) => void} open
 */
export function listMistakes(graded, seats, held, open) {
  const percent = new Intl.NumberFormat(document.documentElement.lang, { style: "percent" });
  /** @param {Verdict} verdict */
  const item = (verdict) => {
    const [row, button, grade] = [make("li"), make("button", "", "plain"), verdict.grade ?? ""];
    const [sign, cost] = [make("b", SIGNS[grade], `sign ${grade}`), make("span", verdict.loss ? `−${percent.format(verdict.loss)}` : "", "cost soft")];
    sign.ariaHidden = cost.ariaHidden = "true";
    button.append(sign, make("span", `${word(grade)}, `, "unseen"), titleOf(verdict, seats), cost);
    button.addEventListener("click", () => open(verdict));
    row.append(button);
    return row;
  };
  for (const seat of new Set([...held, ...seats.keys()])) {
    const heading = String(held) === String(seat) ? word("yours") : word("theirs", { seat: seats[seat].title });
    const list = Object.assign(make("ol", "", "mistakes"), { ariaLabel: heading });
    list.append(...graded.filter((verdict) => verdict.seat === seat).map(item));
    if (list.children.length) html("#mistakes").append(make("h3", heading), list);
  }
}
