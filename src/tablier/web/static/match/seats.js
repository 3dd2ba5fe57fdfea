/** The keys that this browser holds in a match. */

import { here, readdress } from "../lib/addresses.js";
import { keptInAddress, patiently, post } from "../lib/api.js";

export class Seats {
  /** @type {(string | null)[]} */
  keys = [];
  /** @type {string | null} */
  owner = null;
  /** Whether this browser had a key here, and has none now. */
  lost = false;

  /** @param {string} path the match's, in the API */
  constructor(path) {
    this.path = path;
  }

  get own() {
    return [...this.keys.keys()].filter((seat) => this.keys[seat]);
  }

  /** Fetch the keys. One from a link becomes this browser's, and leaves the address. @param {string | null} key */
  async take(key = null) {
    const { keys, owner, lost } = await patiently(() => post(`${this.path}/keys`, { key }));
    if (navigator.cookieEnabled) Object.assign(this, { keys, owner, lost });
    else {
      for (const [seat, each] of keys.entries()) if (each) this.keys[seat] = each;
      this.owner ??= owner;
    }
    if (key) readdress(here() + keptInAddress(this));
  }

  /** Do something as one of these seats. @param {number} seat @param {string} deed @param {object} [json] */
  send(seat, deed, json) {
    return post(`${this.path}/${deed}`, { key: this.keys[seat], json });
  }
}
