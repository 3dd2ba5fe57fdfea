/** The settings dialog. Its choices are this browser's, and outlast the match. */

import { find, html, selectsOf, valuesOf } from "../lib/dom.js";
import { recall, remember } from "../lib/storage.js";

/** Restore the choices, and call `redraw` when one changes what a frame holds.
 * @param {string} game @param {() => void} redraw */
export function openSettings(game, redraw) {
  for (const group of ["page", game]) {
    const saved = recall("localStorage", `settings:${group}`) ?? {};
    for (const select of selectsOf(group)) {
      if ([...select.options].some(({ value }) => value === saved[select.name])) {
        select.value = saved[select.name];
      }
      select.addEventListener("change", () => {
        remember("localStorage", `settings:${group}`, valuesOf(group));
        if (group === game || select.name === "pace") redraw();
      });
    }
  }
  html("#open-settings").addEventListener("click", () => find("#settings", HTMLDialogElement).showModal());
}

/** Change one of the page's settings, as the dialog would. @param {string} name @param {string} value */
export function choose(name, value) {
  const select = find(`#page-${name}`, HTMLSelectElement);
  select.value = value;
  select.dispatchEvent(new Event("change"));
}

/** How long animations take, against the usual. */
export const pace = () => Number(valuesOf("page").pace);

export const soundIsOn = () => valuesOf("page").sound === "on";
