/**
 * Where the app is, and going about in it. A `path` starts at the app's root, which may be in a
 * sub-folder. On the static site a page lies in a frame, and the shell around it owns the history.
 */

/**
 * @typedef {Pick<WebSocket, "readyState" | "onopen" | "onmessage" | "onclose" | "send" | "close">} Line
 * @typedef {object} Shell
 * @property {() => void} arrived  The page can be shown.
 * @property {(address: string, replace: boolean) => void} go
 * @property {(push: boolean) => void} moved  The page has changed its own address.
 * @property {(address: string) => Line} connect
 * @property {(event: PopStateEvent) => boolean} [caught]  Set by the page: whether it has dealt with Back.
 */

const ROOT = new URL("../..", import.meta.url).pathname.slice(0, -1);

/** @type {Shell | undefined} */
const shell = /** @type {any} */ (frameElement)?.shell;

/** Whether the app runs on this device, so that nothing crosses a network. */
export const onDevice = Boolean(shell);

/** @param {string} path */
export const url = (path) => ROOT + path;

/** Return this page's path, without its query. */
export const here = () => location.pathname.slice(ROOT.length);

/** Open another page. @param {string} path */
export function go(path, { replace = false } = {}) {
  if (shell) shell.go(url(path), replace);
  else location[replace ? "replace" : "assign"](url(path));
}

/** Change this page's address; with `push`, Back leads to the old one. @param {string} path */
export function readdress(path, { push = false } = {}) {
  history[push && !shell ? "pushState" : "replaceState"](null, "", url(path));
  shell?.moved(push);
}

/**
 * Return a function that makes the next Back call `close`. If that has nothing to close, Back goes on.
 * @param {() => boolean} close
 */
export function catchBack(close) {
  const owner = shell ? parent : window;
  let armed = Boolean(owner.history.state?.spare);
  let address = owner.location.href;
  const caught = (/** @type {PopStateEvent} */ event) => {
    const wasArmed = armed;
    armed = Boolean(event.state?.spare);
    if (!wasArmed || owner.location.href !== address) return false;
    if (!close()) owner.history.back();
    return true;
  };
  if (shell) shell.caught = caught;
  else addEventListener("popstate", caught);
  return () => {
    if (!armed) owner.history.pushState({ ...owner.history.state, spare: true }, "");
    [armed, address] = [true, owner.location.href];
  };
}

/** @param {string} path @returns {Line} */
export const connect = (path) =>
  shell?.connect(url(path)) ?? new WebSocket(`${location.origin.replace(/^http/, "ws")}${url(path)}`);

shell?.arrived();
