/** The worker in which bots and the coach think, one job at a time. */

import { fetched, settle, started, unpack } from "./python.js";

const LOOK_MS = 100;
const SIGINT = 2;
const asking = new Set();
/** @type {string | null} */
let job = null;
let nextLook = 0;

/** A busy worker hears no message and shares no memory, but it can ask the service worker. */
function dismissed() {
  if (!job || performance.now() < nextLook) return false;
  const request = new XMLHttpRequest();
  request.open("GET", new URL(`../dismissed/${job}`, import.meta.url), false);
  try {
    request.send();
  } catch {
    // The job ends by its own clock.
  }
  nextLook = performance.now() + LOOK_MS;
  return request.responseText === job;
}

const ready = (async () => {
  const [python, listing] = await Promise.all([started, fetched("python/parts.json")]);
  const { answer } = python.pyimport("tablier.site.device.thinking");
  python.pyimport("tablier.app.application");
  settle(python);
  // Python reads this now and then, as it would an array that another thread writes.
  python.setInterruptBuffer({ get 0() { return dismissed() ? SIGINT : 0; }, set 0(_value) {} });
  return { python, answer, parts: new Map(Object.entries(JSON.parse(new TextDecoder().decode(listing)))) };
})();
ready.catch(() => {}); // each job reports it

onmessage = async ({ data: { id, game, question } }) => {
  try {
    const { python, answer, parts } = await ready;
    /** @param {string} part */
    const add = async (part) => {
      if (asking.has(part)) return;
      asking.add(part);
      const archive = await fetched(`python/${part}.zip.zst`).catch((error) => {
        asking.delete(part);
        throw error;
      });
      unpack(python, archive);
    };
    const { networks = [], tables = [] } = parts.get(game.toLowerCase()) ?? {};
    await Promise.all(networks.map(add));
    const asked = python.pyimport("builtins").bytes(python.toPy(question));
    [job, nextLook] = [id, performance.now() + LOOK_MS];
    let found = answer(asked);
    if (typeof found === "string") { // these options have weights of their own
      await add(found);
      found = answer(asked);
    }
    job = null;
    postMessage({ answer: found.toJs() });
    found.destroy();
    asked.destroy();
    Promise.all(tables.map(add)).catch(console.warn); // they serve only at the end of a game
  } catch (error) {
    postMessage({ error: String(error) });
  }
};
