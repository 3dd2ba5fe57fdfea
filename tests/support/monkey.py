"""Presses whatever is enabled on a screen with a board, and looks at what each press leaves."""

import random

from support.legibility import SETTLED

# Presses one of the controls in view, and returns its name; or null if there is none.
PRESS = """([where, which]) => {
  const all = (query, within = document) =>
    [...within.querySelectorAll(query)].filter((each) => each.checkVisibility());
  const usable = (each) => !each.matches(":disabled, [aria-disabled]")
    && !each.closest("#rules-text");
  const dialog = all("dialog[open]").at(-1);
  const groups = dialog ? [all("button", dialog)] : [
    ...Array(3).fill(all(".spots .live[aria-description]:not([aria-description=''])")),
    ...Array(3).fill(all("#card button")), all(".spots path"),
    all("#tools button"), all("#tools button"), all("#panel button, #panel summary"),
  ];
  const filled = groups.map((group) => group.filter(usable)).filter((group) => group.length);
  const group = filled[Math.floor(where * filled.length)];
  const control = group?.[Math.floor(which * group.length)];
  if (control instanceof HTMLElement) control.click();
  else control?.dispatchEvent(new MouseEvent("click", { bubbles: true }));
  return control ? control.ariaLabel ?? control.textContent : null;
}"""
SEEN = """() => {
  const shown = (query) => [...document.querySelectorAll(query)]
    .filter((each) => each.checkVisibility() && !each.disabled);
  const text = (query) => document.querySelector(query)?.textContent ?? "";
  const ways = "dialog[open] button, #card .choices button, #tools [aria-expanded=true],"
    + " .explorer #stepper button, .live .turn.yours, .exercise .turn.yours";
  return {
    way_on: shown(ways).length > 0,
    words: shown("dialog[open], #panel, #card p").some((each) => each.textContent.trim()),
    at_rest: !shown("#past, [data-kind=question], dialog[open]").length
      && document.querySelector("#card").dataset.stage === "resting",
    over: Boolean(document.querySelector(".turn.over")),
    buttons: [...document.querySelectorAll("#choices button")].map((each) => each.textContent),
    headline: text("#headline"), say: text("#say"), position: text("#position"),
    coach: text("#coach-words"),
  };
}"""


class Monkey:
    def __init__(self, visitor, seed):
        self.page, self.rng, self.pressed = visitor.page, random.Random(seed), []

    def press(self):
        self.pressed.append(self.page.evaluate(PRESS, [self.rng.random(), self.rng.random()]))

    def seen(self):
        self.page.evaluate(SETTLED)
        return self.page.evaluate(SEEN)
