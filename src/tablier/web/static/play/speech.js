/** What a screen reader is told. */

import { html, make } from "../lib/dom.js";

const MOST_KEPT = 60; // sentences in the live region

/** @param {string} sentence */
export function speak(sentence) {
  const speech = html("#speech");
  if (sentence) speech.append(make("p", sentence));
  while (speech.children.length > MOST_KEPT) speech.firstChild?.remove();
}

/** Speak a sentence, unless it was the last one spoken. @param {string} sentence */
export function speakIfNew(sentence) {
  if (html("#speech").lastChild?.textContent !== sentence) speak(sentence);
}
