/** The card on which the coach speaks: a few sentences, and buttons. */

import { html, make } from "../lib/dom.js";
import { offer } from "./panel.js";

/**
 * @typedef {{text: string, spots: string[], line: string[]}} Remark
 * @typedef {"" | "right" | "wrong"} Mood
 * @typedef {string | {text: string, mood: Mood}} Sentence
 */

/** @param {Sentence[]} sentences @param {import("./panel.js").Choice[]} choices */
export function show(sentences, choices = []) {
  const said = sentences.map((each) => (typeof each === "string" ? { text: each, mood: "" } : each));
  const lines = said.filter(({ text }) => text).map(({ text, mood }) => make("p", text, mood));
  const words = html("#coach-words");
  // What has not changed stays, so that a screen reader hears only what is new.
  let same = 0;
  while (lines[same]?.isEqualNode(words.children[same] ?? null)) same += 1;
  while (words.children.length > same) words.lastElementChild?.remove();
  words.append(...lines.slice(same));
  html("#coach").classList.toggle("silent", !lines.length && !choices.length);
  const spot = document.querySelector(".spots [tabindex='0']");
  offer(choices, () => spot instanceof SVGElement && spot.focus(), html("#coach-choices"));
  if (lines.length > same) html(same ? "#coach-choices" : "#coach").scrollIntoView({ block: "nearest" });
}

export const clear = () => show([]);

/** Move the keyboard to the card's stressed button. */
export function focus() {
  const button = document.querySelector("#coach-choices .main");
  if (button instanceof HTMLElement) button.focus();
}
