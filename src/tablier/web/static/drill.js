/** The Drill screen: questions without end, and the run of right answers. */

import { html, word } from "./dom.js";
import { Exercise } from "./exercise.js";
import { recall, remember } from "./storage.js";

const SEEDS = 1e9;
const key = `drill:${html("#match").dataset.game}`;
const runs = { version: 1, now: 0, best: 0, ...recall("localStorage", key) };

/** @param {number} now */
function keep(now) {
  Object.assign(runs, { now, best: Math.max(runs.best, now) });
  remember("localStorage", key, runs);
  html("#coach-count").textContent = word("run", runs);
}

function next(seed = String(Math.floor(Math.random() * SEEDS))) {
  history.replaceState(null, "", `#${seed}`);
  void exercise.open(seed);
}

function skip() {
  keep(0);
  next();
}

const exercise = new Exercise("drill", {
  meanwhile: () => [{ caption: word("skip"), press: skip, look: "plain" }],
  solved(unaided) {
    keep(unaided ? runs.now + 1 : 0);
    return [{ caption: word("next"), press: () => next(), look: "main" }];
  },
});
keep(runs.now);
next(/^#([1-9]\d{0,8})$/.exec(location.hash)?.[1]);
