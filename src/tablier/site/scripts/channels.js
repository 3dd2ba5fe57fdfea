/** How the tabs, the hosting worker and the service worker of one site reach each other. */

export const ROOT = new URL("..", import.meta.url);

/** Sites in other folders of one origin have other names for everything. @param {string} what */
export const named = (what) => `tablier ${ROOT.pathname} ${what}`;

/** A channel is named for who listens. @param {"host" | "tabs" | "service"} listener */
export const channel = (listener) => new BroadcastChannel(named(listener));
