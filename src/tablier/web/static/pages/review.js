/** The Review screen: a match's moves with the coach's verdicts, from the one that cost most. */

import { download, patiently, post, request, trying } from "../lib/api.js";
import { closeOnBack } from "../play/back.js";
import { showSheet } from "../play/card.js";
import * as card from "../play/coach-card.js";
import { find, html, word } from "../lib/dom.js";
import { Explorer } from "../study/explorer.js";
import { Graph } from "../study/graph.js";
import * as report from "../study/review-tables.js";
import { notesAt } from "../study/record-notes.js";
import { Retry } from "../study/mistakes.js";
import { share } from "../match/share-dialog.js";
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
  const held = people.filter((seat) => keys[seat]);
  /** Someone who only watched is taught every side's moves. */
  const own = held.length ? held : [...seats.keys()];
  /** @type {report.Verdict[]} */
  const verdicts = [];
  /** The player's own graded moves, the costliest first, once all are judged. @type {report.Verdict[] | null} */
  let mistakes = null;
  /** The remark whose line is on the board. @type {{ply: number, text: string} | null} */
  let aside = null;
  /** @type {import("../study/graph.js").Point[]} */
  let points = [];
  let wandered = false;

  /** @type {Explorer} */
  const explorer = new Explorer(comment, {
    game: moves,
    advice: () => (sharedLength(study.moves, moves) < study.moves.length ? null
      : verdicts.find(({ ply, grade }) => grade && ply === study.moves.length)?.remedy ?? null),
  });
  const { study } = explorer;
  const retry = new Retry(explorer, game);
  const graph = new Graph(choices.length + 1, (place) => visit(place ? choices[place - 1] + 1 : 0));

  /** @param {number} ply */
  function visit(ply) {
    retry.end();
    explorer.line = game;
    return study.guarded(() => explorer.go(ply, Math.max(ply - 1, 0)));
  }

  /** @param {report.Verdict} verdict */
  function visitMistake({ ply, seat }) {
    if (own.includes(seat)) study.view.seat = seat;
    return visit(ply + 1);
  }

  /** Play a remark's line on the board. @param {{ply: number}} verdict @param {card.Remark} remark */
  function demonstrate({ ply }, remark) {
    void study.guarded(async () => {
      const showing = explorer.branch([...moves.slice(0, ply), ...remark.line], { since: ply });
      study.turn.point(remark.spots);
      aside = { ply, text: remark.text };
      await showing;
    });
  }

  function retryAll() {
    const serious = mistakes?.filter(({ grade }) => grade !== "inaccuracy") ?? [];
    return study.guarded(() => retry.begin(serious.length ? serious : (mistakes ?? [])));
  }

  /** Return the way on from one of the player's mistakes. @param {report.Verdict} verdict */
  function onward(verdict) {
    if (!mistakes?.includes(verdict)) return [];
    const next = mistakes[mistakes.indexOf(verdict) + 1];
    return [{ caption: word(next ? "nextMistake" : "retryAll"), press: () => (next ? visitMistake(next) : retryAll()), look: "main" }];
  }

  /** Show the coach's words, and then the record's own. @type {typeof card.show} */
  function show(sentences, buttons = []) {
    const noted = notesAt(outline.notes, outline.movers, study.moves.length, ({ ply, text, line }) => demonstrate({ ply: ply - 1 }, { text, line, spots: [] }));
    card.show([...sentences, ...noted.sentences], [...buttons, ...noted.choices]);
  }

  /** Say what the coach thinks of the last move on the board. */
  function comment() {
    const [ply, shared] = [study.moves.length, sharedLength(study.moves, moves)];
    const made = choices.filter((each) => each < shared).length;
    wandered ||= ply !== (choices[0] ?? 0);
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
    if (!made && !mistakes && !wandered) return show([outline.verdict, word("looking")]);
    if (!made) return show([outline.verdict, mistakes?.length === 0 && held.length ? word("flawless") : "", word("begin")]);
    if (!verdict) return show([word("thinking")]);
    /** @type {card.Sentence} */
    const move = { text: report.titleOf(verdict, seats), mood: "title" };
    const praise = verdict.move === verdict.best ? word("best") : verdict.lost ? "" : word("sound");
    if (!verdict.grade) return show([move, praise, verdict.lost ? word("lost") : "", verdict.luck]);
    const { heading, fault, preview, remedy, luck } = verdict;
    const worst = verdict === mistakes?.[0] && held.length ? `${word("costliest")} ` : "";
    show([move, { text: worst + heading, mood: "wrong" }, preview, luck], [
      ...(fault.line.length ? [{ caption: word("refute"), press: () => demonstrate(verdict, fault) }] : []),
      { caption: word("better"), press: () => demonstrate(verdict, remedy) },
      ...onward(verdict),
    ]);
  }

  html("#retry").addEventListener("click", retryAll);
  html("#share-it").addEventListener("click", () => share({ id: html("#match").dataset.id, board: study }));
  html("#export").addEventListener("click", () => trying(() => download(`${path}/review/record`, { key }), complain));

  study.start = start;
  study.view.seat = own[0];
  explorer.line = game;
  await explorer.go(choices[0] ?? 0);

  const bar = find("#progress", HTMLProgressElement);
  for (let batch; !batch?.standings; ) {
    batch = await patiently(() => ask(`/verdicts?skip=${verdicts.length}`));
    const awaited = choices.filter((each) => each < study.moves.length).length > verdicts.length;
    for (const verdict of batch.verdicts) verdicts.push({ ...verdict, number: verdicts.length + 1 });
    points = batch.standings ? [...verdicts, { chances: batch.last }] : verdicts;
    bar.value = batch.progress;
    graph.draw(points, study.view.seat);
    if (awaited) comment();
    if (batch.standings) report.showStandings(seats, batch.standings);
  }
  const graded = report.byCost(verdicts);
  mistakes = graded.filter(({ seat }) => own.includes(seat));
  report.listMistakes(graded, seats, held, (verdict) => {
    showSheet(null);
    void visitMistake(verdict);
  });
  if (!wandered && mistakes.length) void visitMistake(mistakes[0]);
  else if (sharedLength(study.moves, moves) === study.moves.length) comment();
  bar.hidden = true;
  find("#retry", HTMLButtonElement).disabled = !mistakes.length;
  find("#export", HTMLButtonElement).disabled = false;
}

closeOnBack();
card.show([word("thinking")]);
await trying(open, (sentence) => {
  if (!html("#coach-choices").children.length) card.clear();
  complain(sentence);
});
