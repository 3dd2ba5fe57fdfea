/** The analysis board: any position, every seat's moves, and chosen dice or cards. */

import { here, readdress } from "../lib/addresses.js";
import { exportRecord, patiently, post, trying } from "../lib/api.js";
import * as card from "../play/coach-card.js";
import { find, html, selectsOf, valuesOf, word } from "../lib/dom.js";
import { Explorer } from "../study/explorer.js";
import { offer } from "../play/panel.js";
import { leave } from "../lib/presses.js";
import { SavedGame } from "../study/saved-game.js";
import { recall, remember } from "../lib/storage.js";
import { share } from "../match/share-dialog.js";
import { sharedLength } from "../study/line-board.js";

const game = html("#match").dataset.game ?? "";
const key = `analysis:${game}`; // where this browser was, with a line that may not be saved yet
const dialog = find("#setting-up", HTMLDialogElement);
const pasted = find("#pasted", HTMLTextAreaElement);

const explorer = new Explorer(changed);
const { study } = explorer;
let saved = new SavedGame(study.start);
/** The line that was on the board before. @type {string[]} */
let earlier = [];
/** The moves to the position that the card speaks of. */
let shown = "";

/** @param {string} sentence */
const complain = (sentence) => (html("#notice").textContent = sentence);
/** @param {string | null} id */
const addressOf = (id) => (id ? `${here()}?board=${id}` : here());

function changed() {
  if (shown !== String(study.moves) || study.start !== saved.start) card.clear(); // not if it is only drawn again
  shown = String(study.moves);
  find("#roll-out", HTMLButtonElement).disabled = (study.frame?.match.player ?? -1) < 0;
  if (study.start !== saved.start) turnOver();
  const [now, { moves }, left] = [saved, explorer.line, earlier];
  if (sharedLength(left, moves) < left.length) {
    card.show([word("lineKept")], [{ caption: word("backToLine"), press: () => study.guarded(() => follow(left)) }]);
  }
  earlier = moves;
  note();
  void trying(async () => {
    await now.save(moves);
    complain("");
    if (now === saved) note();
  }, complain);
}

/** Another start makes another saved game. The last one stays, and Back leads to it. */
function turnOver() {
  const [old, moves] = [saved, earlier];
  [saved, earlier] = [new SavedGame(study.start), []];
  explorer.line = { moves: study.moves, movers: study.frame?.movers ?? [] };
  if (!old.id && !moves.length) return;
  readdress(addressOf(null), { push: true });
  const reopen = () => trying(() => old.save(moves).then(() => leave(addressOf(old.id))), complain);
  card.show([word("gameKept")], [{ caption: word("backToGame"), press: reopen }]);
}

function note() {
  const { id, lines, start } = saved;
  remember("localStorage", key, { version: 2, id, start, line: explorer.line, ply: study.moves.length });
  readdress(addressOf(id));
  html("#export").hidden = html("#saved-note").hidden = !id;
  html("#lines").hidden = lines.length < 2;
  offer(lines.map((line, place) => ({
    caption: word(place ? "otherLine" : "mainLine", { count: line.length, number: sharedLength(line, lines[0]) + 1 }),
    press: () => study.guarded(() => follow(line)),
    look: String(line) === String(explorer.line.moves) ? "main" : "",
  })), null, html("#lines .row"));
}

/** Show the end of a line. @param {string[]} moves */
function follow(moves) {
  [explorer.line, earlier] = [{ moves: [], movers: [] }, []];
  return explorer.branch(moves, { start: saved.start });
}

/** @param {string | null} position */
function begin(position) {
  const start = { game, options: valuesOf("options"), position };
  const open = async () => {
    await explorer.branch([], { start });
    dialog.close();
  };
  void trying(open, (sentence) => (html("#setting-up-problem").textContent = sentence));
}

async function rollOut() {
  const { start, moves } = study;
  card.show([word("rollingOut")]);
  const { lines } = await post("/api/study/rollout", { json: { ...start, moves } }).catch((error) => {
    if (String(moves) === shown) card.clear();
    throw error;
  });
  if (String(moves) === shown && start === study.start) card.show(lines, [{ caption: word("understood"), press: card.clear }], "help");
}

html("#roll-out").addEventListener("click", () => trying(rollOut, complain));
html("#share-it").addEventListener("click", () => trying(() => saved.save(explorer.line.moves).then(() => share({ id: saved.id, board: study })), complain));
html("#export").addEventListener("click", () => trying(() => saved.save(explorer.line.moves).then(() => exportRecord(saved.id ?? "")), complain));
addEventListener("popstate", () => location.reload());
html("#set-up").addEventListener("click", () => {
  const options = /** @type {Record<string, string>} */ (study.frame?.match.options ?? {});
  for (const select of selectsOf("options")) select.value = options[select.name] ?? select.value;
  pasted.value = study.frame?.match.position ?? "";
  html("#setting-up-problem").textContent = "";
  dialog.showModal();
  pasted.select();
});
html("#from-opening").addEventListener("click", () => begin(null));
html("#setting-up-cancel").addEventListener("click", () => dialog.close());
html("form", dialog).addEventListener("submit", (event) => {
  event.preventDefault();
  begin(pasted.value);
});
pasted.addEventListener("keydown", (event) => {
  if (event.key !== "Enter") return;
  event.preventDefault();
  begin(pasted.value);
});

/** Open the game in the address, or else the one that this browser was at. */
async function resume() {
  const [last, wanted] = [recall("localStorage", key), new URLSearchParams(location.search).get("board")];
  const own = last?.line && (!wanted || wanted === last.id) ? last : null;
  const id = wanted ?? own?.id;
  const found = id ? await SavedGame.open(id) : new SavedGame(own?.start ?? study.start);
  if (found.start.game !== game) return leave(`/match/${id}`);
  saved = found;
  // Another tab may have played on along this line.
  const line = own?.line.moves ?? [];
  const moves = saved.lines.find((each) => sharedLength(each, line) === line.length) ?? line;
  await patiently(() => follow(moves));
  if (own && own.ply < line.length) await explorer.go(own.ply);
}

const asked = location.search;
await trying(resume, async (sentence) => {
  saved = new SavedGame({ game });
  await study.guarded(() => follow([]));
  if (asked) card.show([{ text: sentence, mood: "wrong" }]);
});
