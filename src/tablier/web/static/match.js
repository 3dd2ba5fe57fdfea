/** The Match screen: this browser's seats, the socket, and the requests that change the match. */

import { exportRecord, post, Refusal, trying } from "./api.js";
import { confirmed, filled, find, html, valuesOf } from "./dom.js";
import * as panel from "./panel.js";
import { openSettings } from "./settings.js";
import { Socket } from "./socket.js";
import { speak } from "./speech.js";
import { recall, remember } from "./storage.js";
import { Turn } from "./turn.js";

/** @typedef {import("./wire.js").Frame} Frame */

const CURTAIN_MS = 500; // a moment to see one's own move land
const TALL = 1.05; // height over width, above which a board is laid out upright
const [NARROW, TALL_IF_NARROW] = [500, 0.85]; // the upright layouts also have larger targets

const { id = "", game = "", hidden } = html("#match").dataset;
const path = `/api/matches/${id}`;
const typed = find("#typed", HTMLInputElement);
const curtain = find("#curtain", HTMLDialogElement);

const state = {
  /** @type {(string | null)[]} */
  keys: [],
  /** @type {string | null} */
  owner: null,
  /** Where people share a screen but not their cards: who has the device. @type {number | null} */
  holder: null,
  /** The ply that each holder, or else this screen, last saw. @type {Record<string, number | undefined>} */
  seen: recall("sessionStorage", `seen:${id}`) ?? {},
  serial: 0,
  tall: false,
  /** @type {Socket | null} */
  socket: null,
};

const ownSeats = () => [...state.keys.keys()].filter((seat) => state.keys[seat]);
const passesDevice = () => hidden === "1" && ownSeats().length > 1;
const behindCurtain = () => passesDevice() && state.holder === null;
const isTall = () => {
  const { clientWidth: width, clientHeight: height } = html("#board");
  return height > (width < NARROW ? TALL_IF_NARROW : TALL) * width;
};

/** @param {string} sentence */
function refuse(sentence) {
  panel.say(sentence, true);
  speak(sentence);
}

/** Ask for frames as this screen now is, with the story of what it has not seen. */
function look() {
  const seats = passesDevice() ? ownSeats().filter((seat) => seat === state.holder) : ownSeats();
  state.tall = isTall();
  state.serial += 1;
  state.socket?.send({
    type: "look",
    keys: seats.map((seat) => state.keys[seat]),
    shared: passesDevice(),
    tall: state.tall,
    settings: valuesOf(game),
    since: behindCurtain() ? null : state.seen[String(state.holder)],
    serial: state.serial,
  });
}

/** Return whether the moves were accepted; if not, say why. @param {Frame} frame @param {string[]} moves */
async function send({ match }, moves) {
  try {
    await post(`${path}/moves`, { key: state.keys[match.seat ?? -1], json: { ply: match.ply, moves } });
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(error.message);
    return false;
  }
}

/** @param {Frame} frame */
function settled({ match, result }) {
  const seats = ownSeats();
  const playing = seats.length > 0 && !result;
  find("#resign", HTMLButtonElement).disabled = !playing || match.seat === null;
  find("#take-back", HTMLButtonElement).disabled = !seats.length || !match.ply;
  if (!passesDevice() || !seats.includes(match.player) || match.player === state.holder) return;
  const { title, name } = match.seats[match.player];
  const heading = html("#curtain-heading");
  heading.textContent = filled(heading.dataset.text, name || title);
  curtain.dataset.seat = String(match.player);
  html("#board").ariaBusy = "true";
  setTimeout(drawCurtain, state.holder === null ? 0 : CURTAIN_MS, turn.frame);
}

/** @param {Frame | null} frame the one that called for it */
function drawCurtain(frame) {
  if (curtain.open || turn.latest !== frame) return;
  state.holder = null;
  turn.forget();
  look();
  curtain.showModal();
}

curtain.addEventListener("close", () => {
  state.holder = Number(curtain.dataset.seat);
  html("#board").ariaBusy = "true";
  look();
});
curtain.addEventListener("cancel", (event) => event.preventDefault());

/** @param {Frame} frame @returns {panel.Choice[]} */
function afterwards({ match }) {
  const words = html("#choices").dataset;
  const key = state.owner ?? state.keys[match.seat ?? -1];
  const rematch = async () => location.assign(`/match/${(await post(`${path}/rematch`, { key })).id}`);
  return [
    ...(key ? [{ caption: words.rematch ?? "", press: () => trying(rematch, refuse), look: "main" }] : []),
    { caption: words.new ?? "", press: () => location.assign(`/new/${game}`) },
    { caption: words.export ?? "", press: () => trying(() => exportRecord(id), refuse) },
  ];
}

const turn = new Turn({
  send,
  settled,
  afterwards,
  attempt: (draft, spot) => state.socket?.send({ type: "attempt", draft, spot }),
});

/** @param {any} message */
function heard(message) {
  html("#offline").textContent = "";
  if (message.type === "closed") {
    state.socket?.end();
    turn.forget();
  }
  if (message.type !== "frame") return refuse(message.message);
  if (message.serial !== state.serial) return;
  state.seen[String(state.holder)] = message.match.ply;
  if (ownSeats().length) remember("sessionStorage", `seen:${id}`, state.seen);
  turn.receive(message);
}

html("#typing").addEventListener("submit", async (event) => {
  event.preventDefault();
  const text = typed.value;
  if (!text.trim() || !turn.latest) return;
  turn.skip();
  typed.value = "";
  if (!(await send(turn.latest, [text])) && !typed.value) {
    typed.value = text;
    typed.select();
  }
});

html("#take-back").addEventListener("click", () => {
  const match = turn.latest?.match;
  if (!match) return;
  turn.skip();
  turn.dropPlans();
  const key = state.owner ?? state.keys[match.seat ?? -1];
  void trying(() => post(`${path}/takeback`, { key, json: { ply: match.ply } }), refuse);
});

html("#resign").addEventListener("click", async () => {
  const key = state.keys[turn.latest?.match.seat ?? -1];
  if (await confirmed("#resigning")) await trying(() => post(`${path}/resignation`, { key }), refuse);
});

for (const button of html("#zooms").querySelectorAll("button")) {
  button.addEventListener("click", () => turn.board.zoom.step(Number(button.dataset.zoom)));
}

new ResizeObserver(() => {
  if (isTall() !== state.tall) look();
}).observe(html("#board"));

/** Fetch this browser's keys. One in the link's fragment becomes its own, and leaves the address. */
async function takeSeats() {
  const key = new URLSearchParams(location.hash.slice(1)).get("key");
  const { keys, owner } = await post(`${path}/keys`, { key });
  Object.assign(state, { keys, owner });
  if (key && navigator.cookieEnabled) history.replaceState(null, "", location.pathname);
}

addEventListener("hashchange", () => location.reload());
openSettings(game, look);
await trying(takeSeats, (sentence) => (html("#notice").textContent = sentence));
state.socket = new Socket(`${path}/socket`, {
  opened: look,
  heard,
  lost: () => (html("#offline").textContent = html("#offline").dataset.text ?? ""),
});
