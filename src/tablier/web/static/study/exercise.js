/** Asks one question on the board, and judges the answers: for lessons, puzzles and drills. */

import { get, patiently, post, Refusal } from "../lib/api.js";
import * as card from "../play/coach-card.js";
import { find, html, word } from "../lib/dom.js";
import { pace } from "../play/settings.js";
import { speak } from "../play/speech.js";
import { Study } from "./line-board.js";

/**
 * @typedef {import("../play/panel.js").Choice} Choice
 * @typedef {{line: import("./line-board.js").Start & {moves: string[]}, shown: number, seat: number,
 *   text: string, all_seeing: boolean, spots: string[], solution: string[], refused: string | null,
 *   choices: [caption: string, said: string, right: boolean][], done: string}} Question
 * @typedef {object} Course
 * @property {(shown: boolean) => Choice[]} solved  Note it, and return the ways on.
 * @property {() => void} [stumbled]  There has been a wrong answer, or the right one was asked for.
 * @property {() => Choice[]} meanwhile  The buttons to offer before that.
 * @property {boolean} [showsMistakes]  Whether a wrong move is played out before it is taken back.
 */

const LOOK_MS = 900; // at a wrong move, before it is taken back

/** Return the name of the first thing that is outlined, for whoever cannot see it. */
function pointedAt() {
  const spot = document.querySelector("[data-pointed]")?.getAttribute("data-pointed");
  const touch = [...document.querySelectorAll("[data-spot]")].find((each) => each.getAttribute("data-spot") === spot);
  return document.querySelector("#choices .pointed")?.textContent ?? touch?.ariaLabel ?? "";
}

export class Exercise {
  /** @type {Question | null} */
  #question = null;
  #path = "";
  /** The moves since the question. @type {string[]} */
  #played = [];
  /** @type {string[]} */
  #solution = [];
  #shown = false;
  #over = false;

  /** @param {string} kind @param {Course} course */
  constructor(kind, course) {
    this.course = course;
    this.study = new Study({
      moved: (moves) => this.#moved(moves),
      refused: (code, sentence) => this.#refused(code, sentence),
      patient: () => !this.#played.length,
    });
    this.base = `/api/exercises/${this.study.start.game}/${kind}`;
  }

  /** @param {string} name */
  async open(name) {
    const path = (this.#path = `${this.base}/${name}`);
    html("#coach").ariaBusy = "true";
    await this.study.guarded(async () => {
      /** @type {Question} */
      const question = await get(path);
      if (path !== this.#path) return;
      const { moves, ...start } = question.line;
      const acts = Boolean(question.solution.length || question.refused);
      this.#question = question;
      find("#typed", HTMLInputElement).value = "";
      [this.#played, this.#solution, this.#shown, this.#over] = [[], question.solution, false, !acts];
      this.study.view = { seat: question.seat, all_seeing: question.all_seeing, acts };
      html("#match").classList.toggle("watching", !acts);
      this.study.turn.dropPlans();
      this.study.turn.point(question.spots);
      if (acts || question.choices.length) this.#ask();
      else card.show([question.text], this.course.solved(false));
      await this.study.show(moves, { start, since: moves.length - question.shown });
    });
    if (path === this.#path) html("#coach").ariaBusy = "false";
  }

  /** @param {card.Sentence} remark */
  #ask(remark = "") {
    const { text, choices, solution } = /** @type {Question} */ (this.#question);
    const replies = choices.map(([caption, said, right]) => ({
      caption,
      press: () => (right ? this.#succeed(said) : this.#fail(said)),
    }));
    const help = solution.length ? [{ caption: word("show"), press: () => this.#showMe() }] : [];
    card.show([text, remark], [...replies, ...help, ...this.course.meanwhile()]);
  }

  /** @param {string} text */
  #fail(text) {
    this.course.stumbled?.();
    this.#ask({ text, mood: "wrong" });
  }

  /** @param {string} text */
  #succeed(text) {
    this.#over = true;
    card.show([{ text: text || word("right"), mood: "right" }], this.course.solved(this.#shown));
    card.focus();
  }

  async #showMe() {
    const question = /** @type {Question} */ (this.#question);
    this.#shown = true;
    this.course.stumbled?.();
    if (!this.#solution.length) await this.study.guarded(() => this.#rewind(0));
    this.study.turn.point([], this.#played.length ? this.#solution : question.solution);
    this.#ask(word("follow"));
    speak(pointedAt());
  }

  /** Go back to after the first few moves of the answer. @param {number} count */
  async #rewind(count) {
    const { line, spots, solution } = /** @type {Question} */ (this.#question);
    this.#played = this.#played.slice(0, count);
    if (!count) this.#solution = solution;
    this.study.view.acts = true;
    this.study.turn.dropPlans();
    this.study.turn.point(count ? [] : spots);
    await this.study.show([...line.moves, ...this.#played]);
  }

  /** @param {string[]} moves */
  async #moved(moves) {
    const [question, path, study] = [this.#question, this.#path, this.study];
    if (!question || this.#over) throw new Refusal("no-question", word("noQuestion"));
    const played = [...this.#played, ...moves];
    const { status, text, replies, solution } = await post(path, { json: { moves: played } });
    if (question !== this.#question) return;
    const since = study.moves.length;
    if (status === "wrong") {
      this.#fail(text);
      study.view.acts = false;
      if (this.course.showsMistakes && pace()) {
        await study.show([...study.moves, ...moves], { since });
        await new Promise((resolve) => setTimeout(resolve, LOOK_MS * pace()));
      }
      if (question === this.#question) await this.#rewind(this.#played.length);
      return;
    }
    [this.#played, this.#solution] = [[...played, ...replies], solution];
    study.view.acts = status === "more";
    if (status === "right") this.#succeed(text);
    else this.#ask({ text, mood: "right" });
    html("#match").classList.toggle("watching", status === "right");
    await patiently(() => study.show([...question.line.moves, ...this.#played], { since }));
  }

  /** @param {string} code @param {string} sentence */
  #refused(code, sentence) {
    if (this.#over || code !== this.#question?.refused) return false;
    this.#succeed(`${sentence} ${this.#question.done}`);
    html("#match").classList.add("watching");
    this.study.view.acts = false;
    this.study.turn.point([]);
    void this.study.guarded(() => this.study.show(this.study.moves));
    return true;
  }
}
