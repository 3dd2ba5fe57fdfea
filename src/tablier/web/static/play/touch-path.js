/** Finds the touches that lead to a move, by following the scenes. It knows no rule. */

import { scenesOf } from "../board/unpack.js";

/** @typedef {{name: string, button: boolean}} Press  A spot's name, or a button's caption. */

/** @param {import("../board/unpack.js").Scene} scene */
const leadsOf = ({ touches, buttons }) => [...Object.values(touches), ...buttons.map(([, lead]) => lead)];

/**
 * Return the spots whose touch is a step towards a move, and not only a look at something. Those
 * whose scenes have yet to come are `unsure`.
 * @param {import("../board/unpack.js").Frame} frame @param {number} place a scene's
 */
export function playable(frame, place) {
  const { scenes } = scenesOf(frame);
  const { touches } = scenes[place];
  const known = new Set([0, place, ...leadsOf(scenes[place])]);
  /** @param {(lead: import("../board/unpack.js").Lead) => boolean} test */
  const whose = (test) => Object.keys(touches).filter((spot) => test(touches[spot]));
  return {
    sure: whose((lead) => typeof lead !== "number" || (!!scenes[lead] && leadsOf(scenes[lead]).some((next) => !known.has(next)))),
    unsure: whose((lead) => typeof lead === "number" && !scenes[lead] && frame.match.legal.length > 0),
  };
}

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
