/**
 * One press does one thing, on every page. A control ignores a press:
 * - in the tail of a double tap, if it has just come under the finger or was the one tapped;
 * - while what it began is being sent, or the page is being left.
 * One within `data-repeats` may be pressed again at once.
 */

import { go } from "./addresses.js";
import { recall, remember } from "./storage.js";

const TAIL_MS = 600;
const LATE_MS = 1000; // how long after a tap a busy page may get to it
const REACH = 16; // pixels by which the second tap may miss the first
const FOLLOW_UP_MS = 300; // a request so soon after a press, or after its last request, is its own
const LEAVING_MS = 10_000; // after which a page that is still here works again
const CONTROLS = "button, a[href], [role=button]";

/** @typedef {{x: number, y: number, at: number, spent: boolean, steady: string[]}} Tap */

/** The last tap, which may have been on the page before. @type {Tap | null} */
let tap = recall("sessionStorage", "tap");
/** @type {{control: Element, until: number} | null} */
let pressed = null;
/** @type {Set<Element>} */
let tailed = new Set();
/** How many things each control is waiting for. @type {Map<Element, number>} */
const held = new Map();
let leavingUntil = 0;
let timer = 0;

const now = (sinceLoad = performance.now()) => performance.timeOrigin + sinceLoad;
const isSpot = (/** @type {Element} */ control) => control instanceof SVGElement;

/** Buttons are often made anew, so one is known by its words and its place. @param {Element} control */
function identity(control) {
  const { x, y } = control.getBoundingClientRect();
  return String([control.ariaLabel ?? control.textContent, Math.round(x), Math.round(y)]);
}

/** Return the controls that a tap near a point could reach. @param {{x: number, y: number}} point */
function near({ x, y }) {
  const within = document.querySelector("dialog[open]") ?? document;
  return [...within.querySelectorAll(CONTROLS)].filter((control) => {
    const { left, right, top, bottom, width } = control.getBoundingClientRect();
    return width && x > left - REACH && x < right + REACH && y > top - REACH && y < bottom + REACH;
  });
}

/** @param {number} at */
const inTail = (at) => Boolean(tap && at >= tap.at && at < tap.at + TAIL_MS);

/** @param {Element} control */
function label(control) {
  if (held.has(control) || (tailed.has(control) && inTail(now()))) control.setAttribute("aria-disabled", "true");
  else control.removeAttribute("aria-disabled");
}

const watcher = new MutationObserver(markTail);

/** Find what the tail of the last tap would hit, as often as the page changes. */
function markTail() {
  const [before, last] = [tailed, tap];
  const watching = last && Math.abs(now() - last.at) < TAIL_MS + LATE_MS;
  tailed = new Set(watching ? near(last).filter((each) => (isSpot(each) ? last.spent : !last.steady.includes(identity(each)))) : []);
  for (const control of [...before, ...tailed]) label(control);
  clearTimeout(timer);
  if (!watching) return watcher.disconnect();
  if (inTail(now())) timer = setTimeout(markTail, last.at + TAIL_MS - now() + 1);
  watcher.observe(document.body, { subtree: true, childList: true, attributeFilter: ["open", "hidden", "disabled"] });
}

/** Make a control ignore presses until something has happened. @param {Element} control @param {Promise<unknown>} awaited */
export async function hold(control, awaited) {
  held.set(control, (held.get(control) ?? 0) + 1);
  label(control);
  await awaited.catch(() => null);
  held.set(control, (held.get(control) ?? 1) - 1);
  if (!held.get(control)) held.delete(control);
  label(control);
}

/** Hold the control whose press led to a request, until it is answered. @param {Promise<unknown>} request */
export async function sending(request) {
  const press = pressed;
  if (!press || !(held.has(press.control) || now() < press.until)) return;
  await hold(press.control, request);
  press.until = now() + FOLLOW_UP_MS;
}

/** Note that the tap on the board has moved the game on, so that its tail must not play. */
export function spend() {
  if (tap) tap.spent = true;
  markTail();
}

/** Go to another page. Nothing here can be pressed meanwhile. @param {string} path */
export function leave(path) {
  leavingUntil = now() + LEAVING_MS;
  go(path);
}

addEventListener("click", (event) => {
  const control = event.target instanceof Element ? event.target.closest(CONTROLS) : null;
  const tail = event.detail && inTail(now(event.timeStamp));
  if (control && (held.has(control) || (tail && tailed.has(control)) || now() < leavingUntil)) {
    event.preventDefault();
    return event.stopImmediatePropagation();
  }
  const button = control && !isSpot(control) ? control : null;
  const once = button && !button.closest("[data-repeats]") ? button : null;
  pressed = once && { control: once, until: now() + FOLLOW_UP_MS };
  if (!event.detail) return; // a key, or a screen reader
  const point = { x: event.clientX, y: event.clientY };
  const steady = near(point).filter((each) => each !== once && !isSpot(each) && !each.matches(":disabled, [aria-disabled]"));
  tap = { ...point, at: now(event.timeStamp), spent: Boolean(once), steady: steady.map(identity) };
  markTail();
}, true);

addEventListener("keydown", (event) => {
  const control = event.target instanceof Element && event.target.closest(CONTROLS);
  if (!(event.repeat && control && [" ", "Enter"].includes(event.key)) || control.closest("[data-repeats]")) return;
  event.preventDefault();
  event.stopImmediatePropagation();
}, true);

addEventListener("pagehide", () => remember("sessionStorage", "tap", tap && { ...tap, spent: true, steady: [] }));
addEventListener("pageshow", () => (leavingUntil = 0));
markTail();
