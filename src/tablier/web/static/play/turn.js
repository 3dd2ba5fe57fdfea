/** Shows frames: each one's story, and then its scenes, between which touches lead. */

import { Board } from "../board/board.js";
import { html } from "../lib/dom.js";
import { handTo, relax, setStage } from "./card.js";
import { playable, wayTo } from "./touch-path.js";
import * as panel from "./panel.js";
import { listen } from "../board/pointers.js";
import { spend } from "../lib/presses.js";
import { pace, soundIsOn } from "./settings.js";
import { play } from "../board/sound.js";
import { speakIfNew } from "./speech.js";
import { Spots } from "../board/spots.js";
import { recall, remember } from "../lib/storage.js";
import { Teller } from "../board/story.js";
import { scenesOf, unpackPicture, unpackScene } from "../board/unpack.js";

/**
 * @typedef {import("../board/unpack.js").Frame} Frame
 * @typedef {import("../board/unpack.js").Lead} Lead
 * @typedef {object} Host  What the page does with a turn.
 * @property {(frame: Frame, tokens: string[]) => Promise<boolean>} send  Whether it was accepted.
 * @property {(draft: string, spot: string) => void} attempt  Ask why a touch leads nowhere.
 * @property {() => void} [complete]  Ask for the scenes that the latest frame has left out.
 * @property {(frame: Frame) => panel.Choice[] | null} buttons  Any that replace the first scene's.
 * @property {() => boolean} [patient]  Whether even a step with no choice in it waits for a click.
 * @property {() => boolean} [waits]  Whether a story stops at the beats that ask for it.
 * @property {(frame: Frame) => void} settled  The stories are over, and this frame shows.
 */

const GLIDE_MS = 220;
const AUTO_MS = 700;

export class Turn {
  /** The frame whose scenes show. @type {Frame | null} */
  frame = null;
  /** The newest frame, shown yet or not. @type {Frame | null} */
  latest = null;
  /** @type {import("../board/unpack.js").Scene | null} */
  #scene = null;
  /** @type {Frame[]} */
  #queue = [];
  /** For each seat, the draft at which its next turn opens. @type {Map<number | null, string>} */
  #then = new Map();
  /** What was done on the first scene before the others had come, in order. @type {(() => void)[]} */
  #early = [];
  #teller = new Teller();
  #telling = false;
  /** How much of the stories to leave out. @type {"" | "until a wait" | "all"} */
  #hurried = "";
  /** Ends the wait at a beat. @type {(() => void) | null} */
  #goOn = null;
  /** Tells whoever has borrowed the board that it is taken back. @type {(() => void) | null} */
  #borrower = null;
  #sending = false;
  /** @type {Promise<unknown> | null} */
  #outdatedBy = null;
  #auto = 0;
  #heldFrom = "";
  #carrying = false;
  #place = 0;
  #forgotten = 0;
  /** @type {{spots: string[], moves: string[]}} */
  #pointing = { spots: [], moves: [] };

  /** @param {Host} host */
  constructor(host) {
    this.host = host;
    this.board = new Board(html("#board"));
    this.spots = new Spots(this.board, (spot) => this.#touch(spot));
    listen(this.board, {
      touch: (spot) => this.#touch(spot),
      grab: (spot) => this.#grab(spot),
      drop: (spot) => this.#drop(spot),
    });
    addEventListener("keydown", ({ key }) => {
      if (key === "Escape" && !document.querySelector("dialog[open]")) this.#touch(null);
    });
  }

  /** @param {Frame} frame */
  receive(frame) {
    const moment = (/** @type {Frame | null} */ each) => String([each?.match.ply, each?.match.seat, each?.match.position]);
    if (frame.result || moment(frame) !== moment(this.latest)) this.#early = [];
    this.latest = frame;
    this.#queue.push(frame);
    if (frame.result && !frame.story.length) this.skip();
    const shown = this.frame?.match.ply ?? 0;
    // What the borrower shows may have been taken back, or be one seat's secret, or not fit.
    if (frame.table || frame.covered || frame.kept < shown || (frame.result && !this.frame?.result)) this.reclaim();
    if (!this.#telling && !this.#borrower && this.#queue.length) void this.#tellAll();
  }

  /** Leave the board to someone else. Frames wait meanwhile. @param {() => void} reclaimed */
  lend(reclaimed) {
    this.skip();
    clearTimeout(this.#auto);
    [this.#borrower, this.#early] = [reclaimed, []];
    this.#setBusy(this.#telling || this.#sending);
    this.board.point([]);
  }

  /** Take the board back, if it is lent, and show what has happened meanwhile. */
  reclaim() {
    const borrower = this.#borrower;
    this.#borrower = null;
    borrower?.();
    if (!borrower || this.#telling) return;
    this.#show(this.#place, true);
    if (this.#queue.length) void this.#tellAll();
  }

  /** Take the scenes that the latest frame left out. @param {import("../board/unpack.js").Scenes} choices */
  complete(choices) {
    if (!this.latest) return;
    this.latest.choices = choices;
    if (this.#telling || this.#sending) return;
    const [scene, { frame }] = [this.#scene, this];
    if (this.#pointing.moves.length) this.#show(this.#place, true);
    else if (scene && frame && !this.#borrower) this.spots.update(scene.labels, scene.touches, playable(frame, this.#place));
    this.#catchUp();
  }

  /** Send a typed move, and resolve to whether it was accepted. @param {string} text */
  async type(text) {
    if (!this.latest) return false;
    return this.#send(this.latest, { send: [text], then: "" });
  }

  /** Another position is on its way, so a touch on this one would mean something else.
   * @param {Promise<unknown>} asking */
  outdate(asking) {
    const answered = () => {
      if (this.#outdatedBy !== asking) return;
      this.#outdatedBy = null;
      this.#setBusy(this.#telling || this.#sending);
    };
    this.#outdatedBy = asking;
    this.#setBusy(true);
    asking.then(answered, answered);
  }

  /** Go straight to the end of the stories. */
  skip() {
    this.#hurried = this.#telling ? "all" : "";
    this.#teller.skip();
    this.#goOn?.();
  }

  #hurry() {
    this.#hurried ||= "until a wait";
    this.#teller.skip();
  }

  /** Drop every scene and word, before the device changes hands. */
  forget() {
    this.#queue = [];
    this.#early = [];
    this.#forgotten += 1;
    this.#teller.skip();
    this.#goOn?.();
    this.frame = this.latest = null;
    this.reclaim();
    clearTimeout(this.#auto);
    this.board.clear();
    this.#dropWords();
    this.#setBusy(true);
  }

  /** Point at some spots, and at each touch on the way to some moves, until a move is sent.
   * @param {string[]} spots @param {string[]} moves */
  point(spots, moves = []) {
    this.#pointing = { spots, moves };
    if (this.#scene && !this.#telling && !this.#sending) this.#show(this.#place, true);
  }

  /** Show the story of another frame, and stay on its last picture.
   * @param {Frame} frame @param {string[]} spots */
  async demonstrate(frame, spots) {
    const beats = frame.story.map((beat) => unpackPicture(beat, frame));
    await this.#teller.tell(beats, pace(), (beat, ms) => {
      this.board.draw(beat, ms);
      if (beat.say) panel.say(beat.say);
    });
    if (!this.#sending) return;
    this.board.draw(beats.at(-1) ?? unpackScene(frame, 0), GLIDE_MS * pace());
    this.board.point(spots);
  }

  /** Open the next turn at its start, as after a take-back. */
  dropPlans() {
    this.#then.clear();
    remember("sessionStorage", "draft", null);
  }

  #dropWords() {
    this.#scene = null;
    this.spots.update({}, {});
    panel.forget();
  }

  async #tellAll() {
    this.#telling = true;
    this.#setBusy(true);
    this.board.point([]);
    panel.showRefusal("");
    clearTimeout(this.#auto);
    const wasOver = !this.frame || this.frame.result;
    for (let frame; (frame = this.#queue.shift()); ) {
      if (frame.table) this.#lay(frame.table);
      if (!this.frame) panel.showSeats(frame);
      if (frame.covered) this.#dropWords(); // everyone is about to look
      const forgotten = this.#forgotten;
      await this.#tell(frame);
      if (forgotten !== this.#forgotten) continue;
      this.frame = frame;
      panel.showSeats(frame);
      panel.showLog(frame);
    }
    this.#telling = this.#sending = false;
    this.#hurried = "";
    if (!this.frame) return;
    if (this.frame.result && !wasOver && soundIsOn()) play("end");
    this.#open(this.frame);
    this.#catchUp();
    this.host.settled(this.frame);
    relax();
  }

  /** Show a turn's first scene, or the draft at which it is to open. @param {Frame} frame */
  #open(frame) {
    const name = this.#firstDraft(frame);
    const show = () => this.#show(Math.max(scenesOf(this.frame ?? frame).scenes.findIndex((scene) => scene.name === name), 0));
    if (!name || name === frame.scenes[0].name || !this.#partial || this.#borrower) return show();
    [this.#scene, this.#place] = [null, 0];
    this.board.draw(unpackScene(frame, 0), GLIDE_MS * pace());
    panel.offer([], null);
    this.#early.unshift(show);
  }

  get #partial() {
    return Boolean(this.frame && scenesOf(this.frame).partial);
  }

  /** Put off a deed that needs scenes which have not come, and all that follow it. Return whether it was.
   * @param {() => void} deed @param {Lead | null | undefined} lead where it leads */
  #putOff(deed, lead) {
    if (!(this.#early.length || (this.#partial && typeof lead === "number" && lead))) return false;
    this.#early.push(deed);
    this.#catchUp();
    return true;
  }

  #catchUp() {
    if (this.#telling) return;
    if (!this.#partial) for (const deed of this.#early.splice(0)) deed();
    else if (this.#early.length) this.host.complete?.();
    this.#setBusy(this.#sending || this.#early.length > 0);
  }

  /** @param {import("../board/unpack.js").Table} table */
  #lay(table) {
    this.board.lay(table);
    this.spots.lay(table.spots);
    panel.useBadges(table.badges);
    html("#zooms").hidden = !table.zooms;
    html("#match").style.setProperty("--aspect", table.zooms ? null : String(table.size[1] / table.size[0]));
  }

  /** @param {Frame} frame */
  async #tell(frame) {
    const [beats, forgotten] = [frame.story.map((beat) => unpackPicture(beat, frame)), this.#forgotten];
    const wanted = () => this.#hurried !== "all" && forgotten === this.#forgotten;
    while (beats.length && wanted()) {
      const stop = beats.findIndex(({ waits }) => waits && this.host.waits?.());
      await this.#animate(beats.splice(0, stop < 0 ? beats.length : stop));
      if (beats.length && wanted()) await this.#waitAt(beats.splice(0, 1)[0]);
    }
  }

  /** @param {import("../board/unpack.js").Picture} beat */
  async #waitAt(beat) {
    this.#hurried = "";
    this.#beat(beat, GLIDE_MS * pace());
    this.#announce("yours");
    speakIfNew(beat.say);
    this.#setBusy(false);
    await new Promise((resolve) => {
      this.#goOn = () => resolve(null);
      panel.offer([{ caption: html("#choices").dataset.continue ?? "", press: this.#goOn, look: "main" }], null);
    });
    this.#goOn = null;
    this.#setBusy(true);
  }

  /** @param {"" | "yours"} mood */
  #announce(mood) {
    this.spots.update(this.#scene?.labels ?? {}, {});
    panel.headline(html("#headline").dataset.telling ?? "", mood);
    setStage("telling");
    handTo("turn");
  }

  /** @param {import("../board/unpack.js").Picture} beat @param {number} ms */
  #beat(beat, ms) {
    this.board.draw(beat, ms);
    panel.showNotes(beat);
    if (beat.say) panel.say(beat.say);
    if (soundIsOn()) play(beat.sound);
  }

  /** @param {import("../board/unpack.js").Picture[]} beats */
  async #animate(beats) {
    if (this.#hurried || !beats.length || !pace()) return;
    const skip = { caption: html("#choices").dataset.skip ?? "", press: () => this.#hurry(), look: "plain" };
    panel.offer([skip], null);
    this.#announce("");
    await this.#teller.tell(beats, pace(), (beat, ms) => this.#beat(beat, ms));
  }

  /** Return the name of the draft that a reload interrupted, or the one that the last move asked for.
   * @param {Frame} frame */
  #firstDraft({ match, result }) {
    if (result) return null;
    const saved = recall("sessionStorage", "draft");
    let name = null;
    if (match.legal.length) {
      name = this.#then.get(match.seat);
      this.#then.delete(match.seat);
    }
    if (String(saved?.at) === String([match.id, match.ply, match.seat])) name = saved.name;
    return name;
  }

  /** @param {number} place @param {boolean} again whether it has been said, and a refusal should stay */
  #show(place, again = false) {
    const { frame } = this;
    this.#place = place;
    if (!frame || this.#borrower) return;
    const { match, result } = frame;
    const scene = (this.#scene = unpackScene(frame, place));
    const sentence = result && !place ? result.verdict : scene.say;
    this.board.draw(scene, GLIDE_MS * pace());
    this.spots.update(scene.labels, scene.touches, playable(frame, place));
    panel.showNotes(scene);
    panel.headline(frame.headline, result ? "over" : match.legal.length ? "yours" : "");
    setStage(place ? "drafting" : "resting");
    if (result) panel.say(result.verdict, place ? scene.say : "");
    else panel.say(sentence, panel.lastMove());
    if (!again) {
      panel.showRefusal("");
      speakIfNew(sentence);
    }
    const way = wayTo(frame, place, this.#pointing.moves);
    const untilButton = way.slice(0, [...way, { button: true }].findIndex(({ button }) => button));
    this.board.point([...this.#pointing.spots, ...untilButton.map(({ name }) => name)]);
    const waits = scene.auto && this.host.patient?.() ? scene.auto : null;
    const buttons = [...scene.buttons];
    if (waits && !buttons.length) buttons.push([html("#choices").dataset.continue ?? "", waits]);
    const choices = buttons.map(([caption, lead]) => ({
      caption,
      press: () => this.#follow(lead),
      repeats: typeof lead === "number",
      look: way[0]?.button && way[0].name === caption ? "pointed" : caption === scene.main ? "main" : "",
    }));
    panel.offer((place && !result ? null : this.host.buttons(frame)) ?? choices, () => this.spots.focus());
    if (match.legal.length) {
      remember("sessionStorage", "draft", { at: [match.id, match.ply, match.seat], name: scene.name });
    }
    clearTimeout(this.#auto);
    const { auto } = scene;
    if (auto && !waits) this.#auto = setTimeout(() => this.#follow(auto), AUTO_MS * pace());
  }

  /** @param {Lead} lead */
  #follow(lead) {
    if (this.#telling || this.#sending || this.#outdatedBy || !this.frame) return;
    if (typeof lead !== "number") return void this.#send(this.frame, lead);
    if (this.#putOff(() => this.#follow(lead), lead)) return;
    handTo("turn");
    this.#show(lead);
    if (soundIsOn()) play(this.#scene?.sound ?? null);
  }

  /** @param {Frame} frame @param {import("../board/unpack.js").Send} lead */
  async #send(frame, { send, then }) {
    spend();
    this.#early = [];
    this.#sending = true;
    this.#setBusy(true);
    this.#then.set(frame.match.seat, then);
    const { moves } = this.#pointing;
    const followed = send.every((token, place) => token === moves[place]);
    this.#pointing = { spots: [], moves: followed ? moves.slice(send.length) : [] };
    this.board.point([]);
    if (await this.host.send(frame, send)) return true; // the next frame ends the wait
    this.#then.delete(frame.match.seat);
    this.#sending = false;
    this.#setBusy(this.#telling);
    this.#teller.skip();
    if (this.#scene && !this.#telling) this.#show(this.host.patient?.() || this.#scene.auto ? 0 : this.#place, true);
    return false;
  }

  /** @param {string | null} spot */
  #touch(spot) {
    const scene = this.#scene;
    if (this.#borrower || this.#telling) {
      spend();
      return this.#borrower ? this.reclaim() : this.#goOn || this.#hurry();
    }
    if (this.#sending || this.#outdatedBy) return;
    const lead = spot === null ? scene?.cancel : scene?.touches[spot];
    if (this.#putOff(() => this.#touch(spot), lead) || !scene) return;
    if (lead !== null && lead !== undefined) {
      this.#heldFrom = spot ?? "";
      this.#follow(lead);
    } else if (spot !== null) this.host.attempt(scene.name, spot);
  }

  /** Return the piece that a drag from a spot carries, choosing it first if need be.
   * @param {string} spot @returns {import("../board/unpack.js").Piece | "unknown" | null} */
  #grab(spot) {
    this.#carrying = false;
    if (this.#telling || this.#sending || this.#borrower || !this.frame?.match.legal.length) return null;
    const lead = this.#scene?.touches[spot];
    if (this.#putOff(() => this.#grab(spot), lead)) return "unknown";
    if (!this.#scene) return null;
    if (!(this.#scene.held && spot === this.#heldFrom)) {
      if (typeof lead !== "number" || unpackScene(this.frame, lead).held === null) return null;
      this.#touch(spot);
    }
    this.#carrying = true;
    return this.#scene.held;
  }

  /** @param {string | null} spot */
  #drop(spot) {
    if (this.#putOff(() => this.#drop(spot), null)) return;
    if (this.#carrying && spot !== null && spot !== this.#heldFrom) this.#touch(spot);
    if (this.#scene && !this.#sending && !this.#telling) this.board.draw(this.#scene, GLIDE_MS * pace());
  }

  /** @param {boolean} busy */
  #setBusy(busy) {
    this.board.element.ariaBusy = String(busy || Boolean(this.#outdatedBy));
  }
}
