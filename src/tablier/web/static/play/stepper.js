/** The buttons and keys that step through moves. */

import { html } from "../lib/dom.js";

/** @type {Record<string, string | undefined>} */
const KEYS = { ArrowLeft: "back", ArrowRight: "forward", Home: "first", End: "last" };

/** @param {(way: string) => void} step is told "first", "back", "forward" or "last" */
export function wireStepper(step) {
  for (const button of html("#stepper").querySelectorAll("button")) {
    button.addEventListener("click", () => step(button.dataset.step ?? ""));
  }
  addEventListener("keydown", (event) => {
    const elsewhere = event.target instanceof Element && event.target.closest("input, select, textarea, dialog, .board");
    const way = KEYS[event.key];
    if (elsewhere || !way || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    step(way);
  });
}
