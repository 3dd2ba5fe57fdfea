/** The Match screen: this browser's seats, the socket, and the requests that change the match. */

import { exportRecord, patiently, post, Refusal, trying } from "./api.js";
import { Coach } from "./coach.js";
import { Company } from "./company.js";
import { confirmed, filled, find, html, valuesOf, word } from "./dom.js";
import { Joining } from "./joining.js";
import { Sharing } from "./sharing.js";
import { Socket } from "./socket.js";
import { recall, remember } from "./storage.js";
import { isTall, refuse, wireTable } from "./table.js";
import { Turn } from "./turn.js";

/** @typedef {import("./wire.js").Frame} Frame */

const CURTAIN_MS = 500; // a moment to see one's own move land

const { id = "", game = "", hidden } = html("#match").dataset;
const path = `/api/matches/${id}`;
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
  /** @type {Socket | null} */
  socket: null,
};

const ownSeats = () => [...state.keys.keys()].filter((seat) => state.keys[seat]);
const passesDevice = () => hidden === "1" && ownSeats().length > 1;
const behindCurtain = () => passesDevice() && state.holder === null;

/** Ask for frames as this screen now is, with the story of what it has not seen. */
function look() {
  const seats = passesDevice() ? ownSeats().filter((seat) => seat === state.holder) : ownSeats();
  state.serial += 1;
  state.socket?.send({
    type: "look",
    keys: seats.map((seat) => state.keys[seat]),
    waiting: passesDevice() ? state.keys.filter(Boolean) : [],
    deflate: "DecompressionStream" in window,
    shared: passesDevice(),
    tall: isTall(),
    settings: valuesOf(game),
    since: behindCurtain() ? null : state.seen[String(state.holder)],
    serial: state.serial,
  });
}

/** Return whether the moves were accepted; if not, say why. @param {Frame} frame @param {string[]} moves */
async function send(frame, moves) {
  const { match } = frame;
  try {
    if (!(await coach.allows(frame, moves))) return false;
    await post(`${path}/moves`, { key: state.keys[match.seat ?? -1], json: { ply: match.ply, moves } });
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(error.message);
    return false;
  }
}

/** @param {Frame} frame */
function settled(frame) {
  const { match, result } = frame;
  const passes = passesDevice() && ownSeats().includes(match.player) && match.player !== state.holder;
  coach.settled(frame, passes);
  company.draw();
  const seats = ownSeats();
  const playing = seats.length > 0 && !result;
  find("#resign", HTMLButtonElement).disabled = !playing || match.seat === null;
  find("#take-back", HTMLButtonElement).disabled = !seats.length || !match.ply;
  if (!passes) return;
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
  coach.forget();
  look();
  curtain.showModal();
}

curtain.addEventListener("close", () => {
  state.holder = Number(curtain.dataset.seat);
  html("#board").ariaBusy = "true";
  look();
});
curtain.addEventListener("cancel", (event) => event.preventDefault());

/** @param {Frame} frame @returns {import("./panel.js").Choice[] | null} */
function afterwards({ match, result }) {
  if (!result) return null;
  const key = state.owner ?? state.keys[match.seat ?? -1];
  const rematch = async () => company.follow((await post(`${path}/rematch`, { key })).id);
  return [
    ...(key ? [{ caption: word("rematch"), press: () => trying(rematch, refuse), look: "main" }] : []),
    { caption: word("review"), press: () => location.assign(`/review/${id}`) },
    { caption: word("new"), press: () => location.assign(`/new/${game}`) },
    { caption: word("export"), press: () => trying(() => exportRecord(id), refuse) },
  ];
}

const turn = new Turn({
  send,
  settled,
  buttons: afterwards,
  attempt: (draft, spot) => state.socket?.send({ type: "attempt", draft, spot }),
});
const coach = new Coach(turn, path, () => state.keys);
const sharing = new Sharing(path, () => state.keys[turn.latest?.match.seat ?? -1] ?? state.keys.find(Boolean) ?? state.owner);
const company = new Company(turn, path, () => state.keys, () => sharing.open());

/** @param {any} message */
function heard(message) {
  html("#offline").textContent = "";
  if (message.type === "frame" && message.serial === state.serial) {
    state.seen[String(state.holder)] = message.match.ply;
    if (ownSeats().length) remember("sessionStorage", `seen:${id}`, state.seen);
    coach.heard(message);
    company.framed(message);
    turn.receive(message);
  } else if (message.type === "company") {
    company.heard(message);
    sharing.heard(message, turn.latest);
    invited?.heard(message, turn.latest);
  } else if (message.type === "closed" && message.retry) {
    html("#offline").textContent = message.message;
    state.socket?.pause(1000 * message.retry);
  } else if (message.type === "closed") {
    state.socket?.end();
    turn.forget();
    refuse(message.message);
  } else if (message.type === "refusal") refuse(message.message);
}

html("#resign").addEventListener("click", async () => {
  const key = state.keys[turn.latest?.match.seat ?? -1];
  if (await confirmed("#resigning")) await trying(() => post(`${path}/resignation`, { key }), refuse);
});

/** Fetch this browser's keys. One from a link becomes its own, and leaves the address.
 * @param {string | null} key */
async function takeSeats(key) {
  const { keys, owner } = await patiently(() => post(`${path}/keys`, { key }));
  Object.assign(state, { keys, owner });
  if (key) history.replaceState(null, "", navigator.cookieEnabled ? location.pathname : `#key=${key}`);
}

addEventListener("hashchange", () => location.reload());
wireTable(turn, look);
const link = new URLSearchParams(location.hash.slice(1));
for (const key of new Set([link.get("key"), null])) {
  // After a mangled link, the cookie may still hold a seat.
  if (!ownSeats().length) await trying(() => takeSeats(key), (sentence) => (html("#notice").textContent = sentence));
}
const invited = link.has("invitation") ? new Joining(path, link, () => ownSeats().length > 0, async (key) => {
  await takeSeats(key);
  look();
}) : null;
state.socket = new Socket(`${path}/socket`, {
  opened: look,
  heard,
  lost: () => (html("#offline").textContent = html("#offline").dataset.text ?? ""),
});
