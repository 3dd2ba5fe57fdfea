/** The Puzzles screen: a game's own, or the player's blunders. */

import { Contents } from "../study/contents.js";
import { html, word } from "../lib/dom.js";
import { Exercise } from "../study/exercise.js";

const onward = () => contents.go(contents.beside(1) ?? contents.names[0]);

const kind = html("#match").classList.contains("own") ? "blunders" : "puzzles";
const exercise = new Exercise(kind, {
  showsMistakes: true,
  meanwhile: () => [{ caption: word("skip"), press: onward, look: "plain" }],
  solved(shown) {
    if (!shown) contents.finish(true);
    const again = () => contents.go(contents.current);
    return [{ caption: word("next"), press: onward, look: "main" }, { caption: word(shown ? "alone" : "again"), press: again, look: "plain" }];
  },
});

const contents = new Contents(kind, (name, item) => {
  html("#coach-heading").textContent = item.dataset.heading ?? "";
  html("#coach-count").textContent = word("count", { number: contents.names.indexOf(name) + 1, count: contents.names.length });
  void exercise.open(name);
});
await contents.resume();
