/** The worker that runs the app and keeps the matches, for every tab. */

import { channel, named, ROOT } from "./channels.js";
import { KeptFile } from "./kept-file.js";
import { settle, started } from "./python.js";

const FOLDER = "/matches";
const DATABASE = `${FOLDER}/matches.sqlite3`;
const CHANGE_COUNTER = 24; // the place in SQLite's header of four bytes that every write changes
const SILENCE_MS = 150_000; // a hidden page pings about once a minute; after this its tab has died
const REMEMBERED = 1000; // requests, as one may be sent twice while a host starts

const file = new KeptFile(named("matches"));
const [tabs, service] = [channel("tabs"), channel("service")];
/** @param {BroadcastChannel} listener @param {object} message */
const tell = (listener, message) => listener.postMessage({ ...message, epoch: file.epoch });

/** @type {Worker | null} */
let thinker = null;
let job = "";
/** The requests that may store something, until they are answered. @type {Set<string>} */
const underWay = new Set();

const hire = () => (thinker ??= new Worker(new URL("thinker.js", import.meta.url), { type: "module" }));

/** @param {string} game @param {any} question */
function think(game, question) {
  const worker = hire();
  job = crypto.randomUUID();
  worker.postMessage({ id: job, game, question: question.toJs() });
  return new Promise((resolve, reject) => {
    /** @param {unknown} error */
    const fail = (error) => {
      worker.terminate();
      thinker = null;
      reject(new Error(String(error)));
    };
    worker.onmessage = ({ data }) => (data.error ? fail(data.error) : resolve(data.answer));
    worker.onerror = ({ message }) => fail(message);
  });
}

/** @param {any} FS */
async function keep(FS) {
  const [stream, counter] = [FS.open(DATABASE, "r"), new Uint8Array(4)];
  FS.read(stream, counter, 0, counter.length, CHANGE_COUNTER);
  FS.close(stream);
  if (counter.every((byte, at) => byte === file.bytes[CHANGE_COUNTER + at])) return "";
  try {
    if (await file.save(FS.readFile(DATABASE), [...underWay])) return "";
  } catch (error) {
    if (file.bytes.length) FS.writeFile(DATABASE, file.bytes); // SQLite sees the counter go back
    return error instanceof Error ? error.name : "UnknownError";
  }
  postMessage({ kind: "replaced" });
  return new Promise(() => {}); // the tab ends this worker
}

/** @param {any} bridge */
function serve(bridge) {
  /** @type {Map<string, {hear: any, at: number}>} */
  const sockets = new Map();
  const taken = new Set();

  /** @type {Record<string, (message: any) => unknown>} */
  const deeds = {
    async request({ id, method, address, headers, body }) {
      if (taken.has(id)) return;
      if (taken.add(id).size > REMEMBERED) taken.delete(taken.values().next().value);
      // The tab before may have stored it, and died before it could say so.
      if (file.underWay.includes(id)) return tell(service, { kind: "lost", id });
      tell(service, { kind: "taken", id });
      if (method !== "GET") underWay.add(id);
      const found = await bridge.request(id, method, address, headers, body).catch(console.error);
      const [status, fields, bytes] = found?.toJs() ?? [500, [], null];
      found?.destroy();
      tell(service, { kind: "answer", id, status, headers: fields, body: bytes });
      underWay.delete(id);
    },
    abandon: ({ id }) => bridge.abandon(id),
    connect({ id, address, headers }) {
      if (sockets.has(id)) return;
      /** @param {string} kind @param {any} data */
      const send = (kind, data) => {
        tell(tabs, { kind, id, data: data?.toJs?.() ?? data });
        if (kind === "websocket.close") deeds.leave({ id });
      };
      sockets.set(id, { hear: bridge.connect(address, headers, send), at: Date.now() });
    },
    say({ id, text }) {
      const socket = sockets.get(id);
      if (socket) (socket.at = Date.now()), socket.hear(text);
      else tell(tabs, { kind: "websocket.close", id });
    },
    leave({ id }) {
      const socket = sockets.get(id);
      sockets.delete(id);
      socket?.hear();
      socket?.hear.destroy();
    },
    language: ({ language }) => (bridge.language = language),
    prepare: hire,
    anyone: () => tell(tabs, { kind: "here" }),
  };
  channel("host").onmessage = ({ data }) => deeds[data.kind](data);
  setInterval(() => sockets.forEach(({ at }, id) => Date.now() - at > SILENCE_MS && deeds.leave({ id })), SILENCE_MS);
  tell(service, { kind: "started" });
  tell(tabs, { kind: "here" });
}

onmessage = async ({ data: { language } }) => {
  let trouble = "unloaded";
  try {
    const [python] = await Promise.all([started, file.open().catch((error) => {
      trouble = error.name === "QuotaExceededError" ? "full" : "unkept";
      throw error;
    })]);
    python.FS.mkdir(FOLDER);
    python.FS.writeFile(DATABASE, file.bytes);
    const scripts = {
      think,
      keep: () => keep(python.FS),
      dismiss: () => tell(service, { kind: "dismiss", id: job }),
      speak: (/** @type {string} */ language) => tell(tabs, { kind: "language", language }),
    };
    const { Bridge } = python.pyimport("tablier.site.device.bridge");
    trouble = "unopened";
    const bridge = Bridge(scripts, FOLDER, ROOT.href, language);
    // The tables, or a migration of them, must be stored before anything can be rolled back to them.
    const failure = await scripts.keep();
    trouble = failure === "QuotaExceededError" ? "full" : "unkept";
    if (failure) throw new Error(failure);
    await bridge.start();
    settle(python);
    serve(bridge);
  } catch (error) {
    console.warn(error);
    postMessage({ kind: "failed", trouble });
  }
};
