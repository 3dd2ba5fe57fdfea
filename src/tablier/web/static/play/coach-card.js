/** The part of the card on which the coach speaks: a few sentences, and buttons. */

import { html, make } from "../lib/dom.js";
import { handTo, showSheet } from "./card.js";
import { offer } from "./panel.js";

/**
 * @typedef {{text: string, spots: string[], line: string[]}} Remark
 * @typedef {"" | "right" | "wrong" | "title"} Mood
 * @typedef {string | {text: string, mood: Mood}} Sentence
 * @typedef {"" | "tip" | "help" | "question"} Kind  How it takes turns with the prompt; "" stays beside it.
 */

/** @param {Sentence[]} sentences @param {import("./panel.js").Choice[]} choices @param {Kind} kind */
export function show(sentences, choices = [], kind = "") {
  const said = sentences.map((each) => (typeof each === "string" ? { text: each, mood: "" } : each));
  const lines = said.filter(({ text }) => text).map(({ text, mood }) => make("p", text, mood));
  const words = html("#coach-words");
  // What has not changed stays, so that a screen reader hears only what is new.
  let same = 0;
  while (lines[same]?.isEqualNode(words.children[same] ?? null)) same += 1;
  while (words.children.length > same) words.lastElementChild?.remove();
  words.append(...lines.slice(same));
  html("#coach").classList.toggle("silent", !lines.length && !choices.length);
  html("#coach").dataset.kind = kind;
  handTo(kind ? "coach" : "turn");
  if (kind === "question") showSheet(null);
  const spot = document.querySelector(".spots [tabindex='0']");
  offer(choices, () => spot instanceof SVGElement && spot.focus(), html("#coach-choices"));
}

export const clear = () => show([]);

/** Move the keyboard to the card's stressed button. */
export function focus() {
  const button = document.querySelector("#coach-choices .main");
  if (button instanceof HTMLElement) button.focus();
}
