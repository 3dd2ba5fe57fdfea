/**
 * Shows the app's pages in frames, so that going from one to the next does not end Python.
 * Each page gets a new frame, which adds nothing to the history: that is the tab's own.
 */

import { ROOT } from "./channels.js";
import { Line } from "./lines.js";

const SCROLL_MS = 300;

/** Return the tab's address as the app spells it. A file server adds a slash to a folder's. */
export function address() {
  const path = location.pathname.replace(/\/index\.html$/, "/");
  return (path === ROOT.pathname ? path : path.replace(/\/$/, "")) + location.search + location.hash;
}

export class Stage {
  /** @type {HTMLIFrameElement | null} */
  #shown = null;
  /** @type {HTMLIFrameElement | null} */
  #coming = null;

  /** @param {(page: Document) => void} showing is called with each page as it appears */
  constructor(showing) {
    this.showing = showing;
    history.scrollRestoration = "manual";
    addEventListener("popstate", (event) => {
      const caught = !this.#coming && /** @type {any} */ (this.#shown)?.shell.caught?.(event);
      if (!caught) this.open(address(), true, history.state?.scrolled);
    });
  }

  /** @param {string} wanted @param {boolean} replace @param {number} scrolled */
  open(wanted, replace, scrolled = 0) {
    this.#coming?.remove();
    const frame = (this.#coming = document.createElement("iframe"));
    const arrived = () => {
      if (frame === this.#coming) this.#show(frame, replace, scrolled);
      else if (frame === this.#shown) this.#follow(frame); // it has reloaded itself
    };
    const shell = {
      arrived,
      go: (/** @type {string} */ to, /** @type {boolean} */ instead) => this.open(to, instead),
      moved: (/** @type {boolean} */ push) => frame === this.#shown && this.#note(frame, !push),
      connect: (/** @type {string} */ to) => new Line(to),
    };
    Object.assign(frame, { shell, src: wanted, className: "coming", title: document.title });
    frame.addEventListener("load", () => frame === this.#coming && arrived());
    document.body.append(frame);
  }

  /** @param {HTMLIFrameElement} frame @param {boolean} replace @param {number} scrolled */
  #show(frame, replace, scrolled) {
    const [page, still] = [frame.contentDocument, document.getElementById("still")];
    if (!page) return location.assign(frame.src);
    const focused = still?.querySelector("a:focus");
    const reached = still && scrollY;
    still?.remove();
    this.#shown?.remove();
    [this.#shown, this.#coming] = [frame, null];
    frame.className = "shown";
    this.#note(frame, replace);
    this.#follow(frame);
    page.defaultView?.scrollTo(0, reached || scrolled);
    if (document.hasFocus()) page.defaultView?.focus();
    if (focused instanceof HTMLAnchorElement) [...page.links].find(({ href }) => href === focused.href)?.focus({ preventScroll: true });
  }

  /** @param {HTMLIFrameElement} frame @param {boolean} replace */
  #note(frame, replace) {
    const now = frame.contentDocument?.URL;
    if (replace || now === location.href) history.replaceState(history.state, "", now);
    else history.pushState(null, "", now);
  }

  /** Give the tab a page's title and language, and take over its links. @param {HTMLIFrameElement} frame */
  #follow(frame) {
    const [page, view] = [frame.contentDocument, frame.contentWindow];
    if (!page || !view) return;
    const retitle = () => (document.title = frame.title = page.title);
    retitle();
    new MutationObserver(retitle).observe(page.head, { subtree: true, childList: true, characterData: true });
    document.documentElement.lang = page.documentElement.lang;
    const noteScroll = () => history.replaceState({ ...history.state, scrolled: view.scrollY }, "");
    let timer = 0;
    view.addEventListener("scroll", () => {
      clearTimeout(timer); // Safari allows only so many changes to the history
      timer = setTimeout(() => frame === this.#shown && !this.#coming && noteScroll(), SCROLL_MS);
    });
    view.addEventListener("click", (event) => {
      const link = /** @type {Element} */ (event.target).closest?.("a");
      const modified = event.ctrlKey || event.metaKey || event.shiftKey || event.altKey;
      if (!link?.href || event.defaultPrevented || modified || link.target || link.download) return;
      if (link.href.startsWith(`${ROOT}api/`)) return; // a file to save
      event.preventDefault();
      if (link.hash && link.href.split("#")[0] === page.URL.split("#")[0]) {
        view.location.replace(link.href);
        return this.#note(frame, false);
      }
      noteScroll();
      if (link.href.startsWith(ROOT.href) && !link.pathname.endsWith(".html")) this.open(link.href, false);
      else location.assign(link.href);
    });
    this.showing(page);
  }
}
