/** The Match screen: the socket, and its parts put together. */

import { go, onDevice } from "../lib/addresses.js";
import { addressOf, exportRecord, post, Refusal, trying } from "../lib/api.js";
import { Coach } from "../match/coach.js";
import { Presence } from "../match/presence.js";
import { Curtain } from "../match/curtain.js";
import { html, valuesOf, word } from "../lib/dom.js";
import { invitationIn, Joining } from "../match/joining.js";
import { Past } from "../match/past.js";
import { offerPhonesBack } from "../match/phones.js";
import { leave } from "../lib/presses.js";
import { ratingOffer } from "../match/rating.js";
import { Seats } from "../match/seats.js";
import { share } from "../match/share-dialog.js";
import { Sharing } from "../match/sharing.js";
import { Socket } from "../lib/socket.js";
import { closeOnBack } from "../play/back.js";
import { isTall, refuse, wireTable } from "../play/controls.js";
import { choose, pace } from "../play/settings.js";
import { Turn } from "../play/turn.js";

/** @typedef {import("../board/unpack.js").Frame} Frame */

const LONG_LOST_MS = 15_000;
const MOST_KEYS = 10; // in one link

const { id = "", game = "" } = html("#match").dataset;
const path = `/api/matches/${id}`;
const seats = new Seats(path);
const state = {
  serial: 0,
  /** @type {Socket | null} */
  socket: null,
  /** @type {Joining | null} */
  joining: null,
  /** @type {number | null} */
  lostAt: null,
};

/** @param {string} sentence */
const notify = (sentence) => (html("#notice").textContent = sentence);

/** Return the keys of the seats whose cards this screen may show just now. */
const shownKeys = () => seats.own.filter((seat) => !curtain.needed || seat === curtain.holder).map((seat) => seats.keys[seat]);

/** Ask for frames as this screen now is, with the story of what it has not seen. */
function look() {
  state.serial += 1;
  state.socket?.send({
    type: "look",
    keys: shownKeys(),
    waiting: curtain.needed ? seats.keys.filter(Boolean) : [],
    deflate: !onDevice && "DecompressionStream" in window,
    board_first: true,
    stories: pace() > 0,
    shared: curtain.needed,
    lifted: curtain.lifted,
    tall: isTall(),
    settings: valuesOf(game),
    since: curtain.since(),
    serial: state.serial,
  });
}

/** Return whether the moves were accepted; if not, say why. @param {Frame} frame @param {string[]} moves */
async function send(frame, moves) {
  const { match } = frame;
  try {
    if (!(await coach.allows(frame, moves))) return false;
    await seats.send(match.seat ?? -1, "moves", { ply: match.ply, moves });
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    refuse(error.message);
    return false;
  }
}

/** @param {Frame} frame */
function settled(frame) {
  coach.settled(frame, curtain.needed && curtain.holder === null);
  past.update();
  presence.draw();
  curtain.update(presence.asked());
}

/** Offer a harder match after a win against bots, and an easier one after a loss. @param {Frame["match"]} match */
function nextMatch({ winners }) {
  const offer = winners?.length && seats.own.length && JSON.parse(word("offers"))[winners.includes(seats.own[0]) ? "won" : "lost"];
  if (!offer || (offer.guarded && valuesOf("page").guard === "on")) return [];
  const begin = async () => {
    if (offer.guarded) choose("guard", "on");
    leave(addressOf(await post("/api/matches", { json: offer.match })));
  };
  return [{ caption: offer.caption, press: () => trying(begin, refuse) }];
}

/** @param {Frame} frame @returns {import("../play/panel.js").Choice[] | null} */
function afterwards({ result, match }) {
  if (!result) return null;
  const key = seats.keys.find(Boolean) ?? seats.owner;
  const rematch = async () => presence.follow((await post(`${path}/rematch`, { key })).id);
  const rating = ratingOffer(id, seats.own.map((seat) => ({ seat, name: match.seats[seat].name || match.seats[seat].title })));
  return [
    ...rating,
    ...(key ? [{ caption: word("rematch"), press: () => trying(rematch, refuse), look: rating.length ? "" : "main" }] : []),
    { caption: word("review"), press: () => leave(`/review/${id}`) },
    ...nextMatch(match),
  ];
}

const turn = new Turn({
  send,
  settled,
  buttons: afterwards,
  waits: () => seats.own.length > 0,
  attempt: (draft, spot) => state.socket?.send({ type: "attempt", draft, spot }),
  complete: () => state.socket?.send({ type: "choices" }),
});
const coach = new Coach(turn, path, () => seats.keys);
const past = new Past(turn, path, () => shownKeys()[0] ?? null);
const curtain = new Curtain(turn, seats, { look, forget: () => coach.forget() });
const sharing = new Sharing(path, () => {
  // Behind a curtain nobody's own link is on offer, as it would show their cards.
  const seat = curtain.needed ? curtain.holder : (turn.latest?.match.seat ?? seats.own[0]);
  return seats.keys[seat ?? -1] ?? seats.owner ?? seats.keys.find(Boolean) ?? null;
});
const presence = new Presence(turn, seats, sharing);

/** @param {any} message */
function heard(message) {
  html("#offline").textContent = "";
  state.lostAt = null;
  if (message.type === "frame" && message.serial === state.serial) {
    curtain.heard(message);
    coach.heard(message);
    turn.receive(message);
    presence.framed(message);
  } else if (message.type === "choices" && message.serial === state.serial) {
    turn.complete(message);
  } else if (message.type === "presence") {
    presence.heard(message);
    curtain.update(presence.asked());
    sharing.heard(message, turn.latest);
    state.joining?.heard(message, turn.latest);
  } else if (message.type === "closed") void closed(message);
  else if (message.type === "refusal") refuse(message.message);
}

/** @param {{code: string, message: string, retry: number | null}} why */
async function closed({ code, message, retry }) {
  if (retry) {
    html("#offline").textContent = message;
    return state.socket?.pause(1000 * retry);
  }
  turn.forget();
  if (code !== "bad-key") {
    state.socket?.end();
    return refuse(message);
  }
  // A seat has changed hands meanwhile. The browser goes on with whatever it still holds.
  Object.assign(seats, { keys: [], owner: null });
  state.socket?.pause(2 ** 31 - 1);
  await trying(() => seats.take(), notify);
  notify(word("lost"));
  state.socket?.pause(0);
}

function lost() {
  const { text, long } = html("#offline").dataset;
  state.lostAt ??= performance.now();
  html("#offline").textContent = (performance.now() - state.lostAt > LONG_LOST_MS ? long : text) ?? "";
}

/** An invitation to a match that is over leads on to the live one. @param {URLSearchParams} link */
async function accept(link) {
  const invitation = await invitationIn(path, link);
  if (invitation.id !== id) {
    const seat = invitation.seat === null ? "" : `&seat=${invitation.seat}`;
    return go(`/match/${invitation.id}#invitation=${invitation.invitation}${seat}`, { replace: true });
  }
  state.joining = new Joining(seats, invitation, async (made) => {
    if (made.id !== id) return leave(`/match/${made.id}#key=${made.key}`);
    await seats.take(made.key);
    notify("");
    look();
    presence.offerOwnLink();
  });
}

addEventListener("hashchange", () => location.reload());
html("#new-match").addEventListener("click", () => leave(`/new/${game}`));
html("#share-it").addEventListener("click", () => share({ id }));
html("#export").addEventListener("click", () => trying(() => exportRecord(id), refuse));
wireTable(turn, look);
const link = new URLSearchParams(location.hash.slice(1));
for (const key of link.getAll("key").slice(0, MOST_KEYS)) await trying(() => seats.take(key), notify);
// After a mangled link, the cookie may still hold a seat.
if (!seats.own.length) await trying(() => seats.take(), notify);
if (seats.lost && !link.has("invitation")) notify(word("lost"));
if (link.has("invitation") && !seats.own.length) await trying(() => accept(link), notify);
else if (link.has("seat") && !seats.own.includes(Number(link.get("seat")))) notify(word("seated"));
closeOnBack(() => turn.reclaim());
state.socket = new Socket(`${path}/socket`, {
  opened() {
    look();
    void offerPhonesBack();
  },
  heard,
  lost,
});
