/** The Drill screen: questions without end, and the run of right answers. */

import { here, readdress } from "../lib/addresses.js";
import { html, word } from "../lib/dom.js";
import { Exercise } from "../study/exercise.js";
import { Progress } from "../study/progress.js";
import { recall, remember } from "../lib/storage.js";

const SEEDS = 1e9;
const MOST_RECALLED = 500;
const progress = new Progress("drill");

function showRuns() {
  const { now, best } = progress.made;
  html("#coach-count").textContent = word("run", { now, best });
}

/** @param {number} now */
function keep(now) {
  void progress.keep({ now, best: now }).then(showRuns);
  showRuns();
}

let asked = "";

/** Note that the open question has had an answer, and return whether it is its first. */
function firstAnswer() {
  const seeds = recall("localStorage", `${progress.key}:answered`)?.seeds ?? [];
  if (seeds.includes(asked)) return false;
  remember("localStorage", `${progress.key}:answered`, { version: 1, seeds: [...seeds, asked].slice(-MOST_RECALLED) });
  return true;
}

function next(seed = String(Math.floor(Math.random() * SEEDS))) {
  asked = seed;
  readdress(`${here()}#${seed}`);
  void exercise.open(seed);
}

function skip() {
  keep(0);
  next();
}

const exercise = new Exercise("drill", {
  meanwhile: () => [{ caption: word("skip"), press: skip, look: "plain" }],
  stumbled: () => firstAnswer() && keep(0),
  solved() {
    if (firstAnswer()) keep(progress.made.now + 1);
    return [{ caption: word("next"), press: () => next(), look: "main" }];
  },
});
keep(progress.made.now);
next(/^#([1-9]\d{0,8})$/.exec(location.hash)?.[1]);
