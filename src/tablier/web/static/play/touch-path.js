/** Finds the touches that lead to a move, by following the scenes. It knows no rule. */

import { scenesOf } from "../board/unpack.js";

/** @typedef {{name: string, button: boolean}} Press  A spot's name, or a button's caption. */

/**
 * Return the fewest presses that send as many as can be of the first of these moves.
 * @param {import("../board/unpack.js").Frame} frame @param {number} start a scene's place
 * @param {string[]} moves
 * @returns {Press[]}
 */
export function wayTo(frame, start, moves) {
  /** @type {Map<number, Press[]>} */
  const ways = new Map(moves.length ? [[start, []]] : []);
  /** @type {Press[]} */
  let best = [];
  let most = 0;
  for (const [place, way] of ways) {
    const { touches, buttons } = scenesOf(frame).scenes[place] ?? { touches: {}, buttons: [] };
    for (const [leads, button] of [[Object.entries(touches), false], [buttons, true]]) {
      for (const [name, lead] of leads) {
        const longer = [...way, { name, button }];
        if (typeof lead === "number") {
          if (!ways.has(lead)) ways.set(lead, longer);
        } else if (lead.send.length > most && String(lead.send) === String(moves.slice(0, lead.send.length))) {
          [best, most] = [longer, lead.send.length];
        }
      }
    }
  }
  return best;
}
