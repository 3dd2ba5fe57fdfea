/** What stands for a WebSocket: a line from a page to the hosting worker, in whichever tab. */

import { channel } from "./channels.js";

const [CONNECTING, OPEN, CLOSED] = [0, 1, 3];
const host = channel("host");
/** @type {Map<string, Line>} */
const lines = new Map();
let epoch = 0;

export class Line {
  readyState = CONNECTING;
  /** @type {(() => void) | null} */
  onopen = null;
  /** @type {((event: {data: string | Uint8Array}) => void) | null} */
  onmessage = null;
  /** @type {(() => void) | null} */
  onclose = null;
  id = crypto.randomUUID();

  /** @param {string} address */
  constructor(address) {
    lines.set(this.id, this);
    host.postMessage({ kind: "connect", id: this.id, address, headers: [["accept-language", navigator.languages.join()]] });
  }

  /** @param {string} text */
  send(text) {
    host.postMessage({ kind: "say", id: this.id, text });
  }

  close() {
    this.readyState = CLOSED;
    if (lines.delete(this.id)) host.postMessage({ kind: "leave", id: this.id });
  }
}

/** @param {Line} line */
function cut(line) {
  line.close();
  line.onclose?.();
}

channel("tabs").onmessage = ({ data: { kind, id, data, epoch: from } }) => {
  if (from > epoch) {
    epoch = from;
    [...lines.values()].forEach(cut); // they led to another worker
  }
  const line = from === epoch ? lines.get(id) : null;
  if (!line) return;
  if (kind === "websocket.accept") (line.readyState = OPEN), line.onopen?.();
  if (kind === "websocket.send") line.onmessage?.({ data });
  if (kind === "websocket.close") cut(line);
};
