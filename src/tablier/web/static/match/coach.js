/** The coach in a match: rules as they arise, hints, threats, and the pause before a blunder. */

import { post, trying } from "../lib/api.js";
import * as card from "../play/coach-card.js";
import { relax } from "../play/card.js";
import { find, html, make, valuesOf, word } from "../lib/dom.js";
import { noteRule, openRules } from "../play/rule-book.js";
import { recall, remember } from "../lib/storage.js";
import { isTall } from "../play/controls.js";

/**
 * @typedef {import("../board/unpack.js").Frame} Frame
 * @typedef {{nudge: card.Remark, advice: card.Remark, moves: string[]}} Hint
 */

export class Coach {
  /** The rules that have arisen and are yet to be explained. @type {Map<string, string>} */
  #tips = new Map();
  /** Those that are listed beside the moves. @type {Set<string>} */
  #listed = new Set();
  /** What the card shows. @type {"" | "tip" | "consent" | "help"} */
  #showing = "";
  #at = "";
  #asked = "";
  #choosing = false;
  /** @type {Hint | null} */
  #hint = null;
  /** Ends a pause before a blunder. @type {(keep: boolean) => void} */
  #resume = () => {};

  /** @param {import("../play/turn.js").Turn} turn @param {string} path @param {() => (string | null)[]} keys */
  constructor(turn, path, keys) {
    this.turn = turn;
    this.path = `${path}/coach`;
    this.keys = keys;
    html("#hint").addEventListener("click", () => this.#help((frame) => this.#giveHint(frame)));
    html("#threats").addEventListener("click", () => this.#help((frame) => this.#nameThreats(frame)));
    html("#dismiss-coach").addEventListener("click", () => this.#consent(false));
  }

  /** Note a frame as it arrives, before its story is told. @param {Frame} frame */
  heard({ match, coach }) {
    if (this.#at !== String([match.ply, match.seat])) {
      this.#at = String([match.ply, match.seat]);
      this.#hint = null;
      for (const id of ["#hint", "#threats"]) find(id, HTMLButtonElement).disabled = true;
      this.#resume(false);
      // Playing on puts a rule away. Those that waited behind it are told when they next arise.
      if (this.#choosing) this.#tips.clear();
      if (this.#showing === "help" || (this.#showing === "tip" && this.#choosing)) this.#close(!this.#choosing);
    }
    this.#choosing = match.legal.length > 1;
    if (match.winners) this.#tips.clear(); // one that is still waiting may speak of another ending
    for (const [code, text] of Object.entries(coach.tips)) {
      this.#tips.set(`${match.game}:${code}`, text);
      this.#list(code, text);
      noteRule(code);
    }
  }

  /** A tip that is passed over can be found again. @param {string} code @param {string} text */
  #list(code, text) {
    if (this.#listed.has(code)) return;
    this.#listed.add(code);
    const [item, button] = [make("li"), make("button", text, "plain")];
    button.addEventListener("click", () => openRules(code));
    item.append(button);
    html("#tips ul").prepend(item);
    html("#tips").hidden = false;
  }

  /** @param {Frame} frame @param {boolean} passing whether a curtain is about to hide it */
  settled({ match, coach, result }, passing) {
    for (const id of ["#hint", "#threats"]) find(id, HTMLButtonElement).disabled = !match.legal.length;
    const mine = this.#seats();
    html("#dismiss-coach").hidden = !coach.agreed.some((seat) => mine.includes(seat));
    const asking = coach.on || result ? [] : coach.agreed.filter((seat) => !mine.includes(seat));
    if (this.#showing === "consent" && (coach.on || result || (this.#asked && !coach.agreed.length))) this.#close();
    if (asking.length && mine.some((seat) => !coach.agreed.includes(seat)) && this.#asked !== String(asking)) {
      const names = asking.map((seat) => match.seats[seat].name || match.seats[seat].title);
      this.#askConsent(word("asked", { seats: new Intl.ListFormat(document.documentElement.lang).format(names) }));
    }
    this.#asked = String(asking);
    if (!this.#showing && !passing) this.#explainNext();
  }

  /** Drop all that one seat may know and the next may not. */
  forget() {
    this.#tips.clear();
    this.#listed.clear();
    html("#tips ul").replaceChildren();
    html("#tips").hidden = true;
    noteRule("");
    this.#close();
  }

  /** Resolve to whether these moves should be sent. @param {Frame} frame @param {string[]} moves */
  async allows(frame, moves) {
    if (!frame.coach.on || valuesOf("page").guard !== "on" || (frame.match.legal.length < 2 && moves.length < 2)) return true;
    const verdict = await this.#ask(frame, "check", { moves });
    if (verdict.grade !== "blunder") return true;
    const show = async () => {
      pause([verdict.fault.text, verdict.remedy.text], false);
      if (!verdict.start || !verdict.fault.line.length) return this.turn.board.point(verdict.remedy.spots);
      const line = { ...verdict.start, moves: [...verdict.before, ...verdict.fault.line] };
      const sight = { seat: frame.match.seat, acts: false, since: 0, tall: isTall(), settings: valuesOf(frame.match.game) };
      const shown = await post("/api/study/frame", { json: { ...line, ...sight } });
      if (this.#resume === resume) await this.turn.demonstrate(shown, verdict.fault.spots);
    };
    /** @param {string[]} more @param {boolean} warns */
    const pause = (more, warns) => card.show([{ text: warns ? word("pause") : "", mood: "wrong" }, ...more], [
      { caption: word("rethink"), press: () => this.#resume(false), look: "main" },
      { caption: word("show"), press: () => this.#trying(show) },
      { caption: word("keep"), press: () => this.#resume(true) },
    ], "question");
    this.#showing = "help";
    pause([], true);
    card.focus();
    this.#resume(false);
    const decided = new Promise((resolve) => (this.#resume = resolve));
    const resume = this.#resume;
    const keep = await decided;
    if (this.#resume !== resume) return false; // another move has been tried meanwhile
    this.#resume = () => {};
    this.#close();
    return keep;
  }

  #seats() {
    return [...this.keys().keys()].filter((seat) => this.keys()[seat]);
  }

  /** After the player's own move, a hint for a turn of several moves goes on pointing. */
  #close(unpoint = true) {
    if (unpoint) this.turn.point([]);
    this.#showing = "";
    card.clear();
  }

  #done() {
    const press = () => {
      this.#close();
      this.#explainNext();
      relax();
    };
    return { caption: word("understood"), press };
  }

  #explainNext() {
    const told = recall("localStorage", "explained") ?? [];
    const next = [...this.#tips].find(([code]) => !told.includes(code));
    if (!next || valuesOf("page").tips !== "on") return this.#tips.clear();
    this.#tips.delete(next[0]);
    remember("localStorage", "explained", [...told, next[0]]);
    this.#showing = "tip";
    const code = next[0].slice(next[0].indexOf(":") + 1);
    noteRule(code);
    card.show([next[1]], [this.#done(), { caption: word("readRule"), press: () => openRules(code), look: "plain" }], "tip");
  }

  /** @param {(frame: Frame) => Promise<void>} task */
  #help(task) {
    const { frame } = this.turn;
    if (!frame?.match.legal.length) return;
    this.#resume(false);
    if (frame.coach.on) return this.#trying(() => task(frame));
    if (this.#seats().every((seat) => frame.coach.agreed.includes(seat))) return this.#say([word("awaited")]);
    this.#askConsent(word("askAll"));
  }

  /** @param {Frame} frame */
  async #giveHint(frame) {
    if (this.#hint) return this.#tellMove(this.#hint);
    const hint = await this.#think(frame, "hint");
    if (!hint) return;
    this.#hint = hint;
    this.turn.point(hint.nudge.spots);
    card.show([hint.nudge.text], [{ caption: word("tellMove"), press: () => this.#tellMove(hint), look: "main" }], "help");
  }

  /** @param {Hint} hint */
  #tellMove({ advice, moves }) {
    this.#showing = "help";
    this.turn.point(advice.spots, moves);
    this.#say([advice.text]);
  }

  /** @param {card.Sentence[]} sentences */
  #say(sentences) {
    card.show(sentences, [this.#done()], "help");
  }

  /** @param {Frame} frame */
  async #nameThreats(frame) {
    /** @type {card.Remark[] | undefined} */
    const threats = (await this.#think(frame, "threats"))?.threats;
    if (!threats) return;
    this.turn.point(threats.flatMap(({ spots }) => spots));
    this.#say(threats.map(({ text }) => text));
  }

  /** Resolve to the coach's answer, or to null if the match has moved on meanwhile.
   * @param {Frame} frame @param {string} question */
  async #think(frame, question) {
    const at = this.#at;
    this.#showing = "help";
    card.show([word("thinking")], [], "help");
    const answer = await this.#ask(frame, question);
    return at === this.#at ? answer : null;
  }

  /** @param {Frame} frame @param {string} question */
  #ask({ match }, question, more = {}) {
    return post(`${this.path}/${question}`, { key: this.keys()[match.seat ?? -1], json: { ply: match.ply, ...more } });
  }

  /** @param {string} sentence */
  #askConsent(sentence) {
    this.#showing = "consent";
    card.show([sentence], [
      { caption: word(this.#seats().length > 1 ? "agreeAll" : "agree"), press: () => this.#consent(true), look: "main" },
      { caption: word("decline"), press: () => this.#close() },
    ], "question");
  }

  /** @param {boolean} agreed */
  #consent(agreed) {
    return this.#trying(async () => {
      let on = false;
      for (const seat of this.#seats()) {
        ({ on } = await post(`${this.path}/consent`, { key: this.keys()[seat], json: { agreed } }));
      }
      if (agreed && !on) this.#say([word("awaited")]);
      else if (!agreed || this.#showing === "consent") this.#close();
    });
  }

  /** @param {() => Promise<unknown>} task */
  #trying(task) {
    return trying(task, (text) => this.#say([{ text, mood: "wrong" }]));
  }
}
