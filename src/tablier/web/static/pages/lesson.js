/** The Lesson screen: its steps in turn, and then a first match. */

import { addressOf, post } from "../lib/api.js";
import { Contents, namesOf } from "../study/contents.js";
import { html, word } from "../lib/dom.js";
import { Exercise } from "../study/exercise.js";
import { leave } from "../lib/presses.js";

async function play() {
  leave(addressOf(await post("/api/matches", { json: JSON.parse(word("match")) })));
}

/** @param {string} caption @param {number} by */
function step(caption, by, look = "") {
  const name = contents.beside(by);
  return name ? [{ caption: word(caption), press: () => contents.go(name), look }] : [];
}

/** @type {Exercise} */
const exercise = new Exercise("lesson", {
  showsMistakes: true,
  meanwhile: () => step("back", -1, "plain"),
  solved() {
    contents.finish(false);
    const last = [{ caption: word("play"), press: () => void exercise.study.guarded(play), look: "main" }];
    if (contents.current === word("basics")) return [...last, ...step("next", 1), ...step("back", -1, "plain")];
    return [...(contents.beside(1) ? step("next", 1, "main") : last), ...step("back", -1, "plain")];
  },
});

const contents = new Contents("lesson", (name, chapter) => {
  const names = namesOf(chapter);
  html("#coach-heading").textContent = html(".title", chapter).textContent;
  html("#coach-count").textContent = word("count", { number: names.indexOf(name) + 1, count: names.length });
  void exercise.open(name);
});
await contents.resume();
