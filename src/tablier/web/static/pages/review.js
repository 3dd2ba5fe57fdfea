/** The Review screen: a match's moves with the coach's verdicts, which appear as they come. */

import { download, patiently, post, request, trying } from "../lib/api.js";
import * as card from "../play/coach-card.js";
import { find, html, word } from "../lib/dom.js";
import { Explorer } from "../study/explorer.js";
import { Graph } from "../study/graph.js";
import * as report from "../study/review-tables.js";
import { retry } from "../study/mistakes.js";
import { sharedLength } from "../study/line-board.js";

/** @param {string} sentence */
const complain = (sentence) => (html("#notice").textContent = sentence);
const path = `/api/matches/${html("#match").dataset.id}`;

async function open() {
  const { keys, owner: key } = await post(`${path}/keys`);
  /** @param {string} part */
  const ask = async (part) => (await request("GET", `${path}/review${part}`, { key })).json();
  const outline = await ask("");
  const { moves, ...start } = outline.line;
  const game = { moves, movers: outline.movers };
  /** @type {{choices: number[], seats: import("../board/unpack.js").Seat[], people: number[]}} */
  const { choices, seats, people } = outline;
  const own = people.filter((seat) => keys[seat]);
  /** @type {report.Verdict[]} */
  const verdicts = [];
  const explorer = new Explorer(comment);
  const { study } = explorer;
  const graph = new Graph(choices.length + 1, (place) => visit(place ? choices[place - 1] + 1 : 0));
  /** @type {import("../study/graph.js").Point[]} */
  let points = [];

  /** @param {number} ply */
  function visit(ply) {
    if (explorer.judge) return;
    explorer.line = game;
    void study.guarded(() => explorer.go(ply, Math.max(ply - 1, 0)));
  }

  /** Play a remark's line on the board. @param {report.Verdict} verdict @param {card.Remark} remark */
  function demonstrate({ ply }, remark) {
    void study.guarded(async () => {
      const showing = explorer.branch([...moves.slice(0, ply), ...remark.line], { since: ply });
      study.turn.point(remark.spots);
      aside = { ply, text: remark.text };
      await showing;
    });
  }

  /** The remark whose line is on the board. @type {{ply: number, text: string} | null} */
  let aside = null;

  /** Say what the coach thinks of the last move on the board. */
  function comment() {
    const [ply, shared] = [study.moves.length, sharedLength(study.moves, moves)];
    const made = choices.filter((each) => each < shared).length;
    graph.draw(points, study.view.seat);
    graph.mark(made);
    report.showKey(seats.map(({ title }) => title), study.view.seat);
    if (explorer.judge) return;
    if (shared < ply || aside) {
      const from = Math.min((aside?.ply ?? shared) + 1, moves.length);
      card.show([aside?.text || word("ownLine")], [{ caption: word("return"), press: () => visit(from), look: "main" }]);
      aside = null;
      return;
    }
    const verdict = verdicts[made - 1];
    if (!made) return card.show([outline.verdict, word("begin")]);
    if (!verdict) return card.show([word("thinking")]);
    const move = word("move", { number: made, seat: seats[verdict.seat].title, move: verdict.name });
    const praise = verdict.move === verdict.best ? word("best") : verdict.lost ? "" : word("sound");
    if (!verdict.grade) return card.show([move, praise, verdict.lost ? word("lost") : "", verdict.luck]);
    const { heading, fault, remedy, luck } = verdict;
    card.show([move, { text: heading, mood: "wrong" }, fault.text, remedy.text, luck], [
      ...(fault.line.length ? [{ caption: word("refute"), press: () => demonstrate(verdict, fault) }] : []),
      { caption: word("better"), press: () => demonstrate(verdict, remedy) },
    ]);
  }

  const mistakes = () => {
    const graded = verdicts.filter(({ grade, seat }) => grade && (own.includes(seat) || !own.length));
    const serious = graded.filter(({ grade }) => grade !== "inaccuracy");
    return serious.length ? serious : graded;
  };
  html("#retry").addEventListener("click", () => study.guarded(() => retry(explorer, game, mistakes())));
  html("#export").addEventListener("click", () => trying(() => download(`${path}/review/record`, { key }), complain));

  study.start = start;
  study.view.seat = own[0] ?? 0;
  explorer.line = game;
  await explorer.go(choices[0] ?? 0);

  const bar = find("#progress", HTMLProgressElement);
  for (let batch; !batch?.standings; ) {
    batch = await patiently(() => ask(`/verdicts?skip=${verdicts.length}`));
    const awaited = choices.filter((each) => each < study.moves.length).length > verdicts.length;
    for (const verdict of batch.verdicts) {
      const number = verdicts.push(verdict);
      if (verdict.grade) report.listMistake(verdict, number, seats[verdict.seat].title, () => visit(verdict.ply + 1));
    }
    points = batch.standings ? [...verdicts, { chances: batch.last }] : verdicts;
    bar.value = batch.progress;
    graph.draw(points, study.view.seat);
    if (awaited) comment();
    if (batch.standings) report.showStandings(seats, batch.standings);
  }
  bar.hidden = true;
  find("#retry", HTMLButtonElement).disabled = !mistakes().length;
  find("#export", HTMLButtonElement).disabled = false;
}

await trying(open, complain);
