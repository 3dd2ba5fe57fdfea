/** Trying one's own mistakes again, one after another. */

import { post } from "../lib/api.js";
import * as card from "../play/coach-card.js";
import { word } from "../lib/dom.js";

/**
 * @param {import("./explorer.js").Explorer} explorer
 * @param {import("./explorer.js").Line} game
 * @param {import("./review-tables.js").Verdict[]} mistakes
 */
export function retry(explorer, game, mistakes) {
  const { study } = explorer;

  function stop() {
    explorer.judge = null;
    Object.assign(study.view, { all_seeing: true, acts: true });
    explorer.line = game;
    return explorer.go(Math.min(study.moves.length, game.moves.length));
  }
  const leave = { caption: word("stop"), press: () => void study.guarded(stop), look: "plain" };

  /** @param {number} place */
  async function ask(place) {
    const mistake = mistakes[place];
    const question = word("retry", { number: place + 1, count: mistakes.length, move: mistake.name });
    const next = place + 1 < mistakes.length
      ? { caption: word("next"), press: () => void study.guarded(() => ask(place + 1)), look: "main" }
      : { ...leave, caption: word("finish"), look: "main" };
    const tell = () => {
      study.turn.point(mistake.remedy.spots, mistake.remedy.line);
      card.show([question, mistake.remedy.text], [next, leave]);
    };
    const waiting = [{ caption: word("show"), press: tell }, leave];
    explorer.judge = async (tried) => {
      const moves = study.moves;
      const same = moves.length === mistake.ply && [mistake.move, mistake.best].indexOf(tried[0]);
      const known = same === 0 ? mistake : same === 1 && tried.length === 1 && { grade: null };
      const verdict = known || (await post("/api/study/verdict", { json: { ...study.start, moves, tried } }));
      if (verdict.grade) {
        card.show([question, { text: `${verdict.heading} ${verdict.fault.text}`, mood: "wrong" }], waiting);
        return explorer.go(mistake.ply);
      }
      card.show([question, { text: word("right"), mood: "right" }], next.caption === word("next") ? [next, leave] : [next]);
      card.focus();
      study.view.acts = false;
      await study.show([...moves, ...tried], { since: moves.length });
    };
    Object.assign(study.view, { seat: mistake.seat, all_seeing: false, acts: true });
    explorer.line = game;
    card.show([question], waiting);
    await explorer.go(mistake.ply);
  }
  return ask(0);
}
