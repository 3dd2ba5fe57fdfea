/**
 * Keeps one release of the site, and hands every other request to the worker that runs the app.
 * It is no module, which Firefox long refused, and the builder puts `RELEASE` before it.
 */

const service = /** @type {ServiceWorkerGlobalScope & {RELEASE: Release}} */ (/** @type {unknown} */ (self));
/** @typedef {{id: string, files: Record<string, {hash: string, size: number, type: string, packed: boolean}>}} Release */

const { id: release, files } = service.RELEASE;
const root = new URL(service.registration.scope);
/** @param {string} what */
const nameOf = (what) => `tablier ${root.pathname} ${what}`;
const [toHost, toTabs, toService] = ["host", "tabs", "service"].map((listener) => new BroadcastChannel(nameOf(listener)));
const CACHE = nameOf(`release ${release}`);
const LOADING = "device/loading.html";
const POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; form-action 'self';"
  + " base-uri 'none'; frame-ancestors 'self'; connect-src 'self'";
const UNTAKEN_MS = 60_000;
const WATCH_MS = 200;
const QUIET_MS = 1000;

/** @type {Map<string, Promise<void>>} */
const downloads = new Map();
/** @type {Record<string, number>} */
const received = {};

/** Fetch one of the release's files, and keep it if it is the very one. @param {string} name */
async function download(name) {
  const { hash, size, type, packed } = files[name];
  const response = await fetch(new URL(`${name}${packed ? ".pack" : ""}?${hash.slice(0, 12)}`, root), { cache: "no-store" });
  if (!response.ok || !response.body) throw new Error(`${name}: ${response.status}`);
  const chunks = [];
  received[name] = 0;
  for (let reader = response.body.getReader(), chunk; (chunk = (await reader.read()).value); ) {
    chunks.push(chunk);
    received[name] = Math.min(received[name] + chunk.length, size);
    if (packed) toTabs.postMessage({ kind: "progress", received });
  }
  const blob = new Blob(chunks);
  // Hosts add to pages, so those are known by the release that they name.
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", await blob.arrayBuffer()));
  const sound = name.endsWith(".html") ? (await blob.text()).includes(release)
    : Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("") === hash;
  if (!sound) throw new Error(`${name} is of another release`);
  const body = await new Response(packed ? blob.stream().pipeThrough(new DecompressionStream("gzip")) : blob).blob();
  await (await caches.open(CACHE)).put(new URL(name, root), new Response(body, { headers: { "Content-Type": type } }));
}

/** @param {string} name */
async function kept(name) {
  const look = () => caches.match(new URL(name, root), { cacheName: CACHE });
  const found = await look();
  if (found) return found;
  if (!downloads.has(name)) downloads.set(name, download(name).finally(() => downloads.delete(name)));
  await downloads.get(name)?.catch((error) => {
    if (error.name === "QuotaExceededError") toTabs.postMessage({ kind: "full" });
    throw error;
  });
  return (await look()) ?? Response.error();
}

async function keepAll() {
  const held = new Set((await (await caches.open(CACHE)).keys()).map(({ url }) => url));
  const waiting = Object.keys(files).filter((name) => !held.has(new URL(name, root).href)).values();
  await Promise.all([1, 2, 3, 4].map(async () => {
    for (const name of waiting) await kept(name);
  }));
}

/** @type {Map<string, {asked: object, taken: boolean, settle: (response: Response) => void}>} */
const unanswered = new Map();
let [epoch, dismissed, askedAt] = [0, "", 0];

toService.onmessage = (/** @type {MessageEvent} */ { data }) => {
  if (data.kind === "started") epoch = data.epoch;
  if (data.epoch < epoch) return;
  const waiting = unanswered.get(data.id);
  if (data.kind === "dismiss") dismissed = data.id;
  if (data.kind === "taken" && waiting) waiting.taken = true;
  if (data.kind === "answer") {
    const headers = [...data.headers, ["Content-Security-Policy", POLICY], ["X-Content-Type-Options", "nosniff"]];
    waiting?.settle(new Response([204, 304].includes(data.status) ? null : data.body, { status: data.status, headers }));
  }
  if (data.kind === "lost") waiting?.settle(Response.error());
  if (data.kind === "started") unanswered.forEach(({ asked }) => toHost.postMessage(asked));
};

/** @param {FetchEvent} event @returns {Promise<Response>} */
async function forwarded({ request, clientId }) {
  const [id, began, { method, url: address }] = [crypto.randomUUID(), Date.now(), request];
  const headers = [...request.headers, ["accept-language", navigator.languages.join()], ["referer", request.referrer]];
  const asked = { kind: "request", id, method, address, headers, body: await request.arrayBuffer() };
  const watch = setInterval(async () => {
    const waiting = unanswered.get(id);
    if (!waiting?.taken && Date.now() - began > UNTAKEN_MS) waiting?.settle(Response.error());
    if (request.mode !== "navigate" && clientId && !(await service.clients.get(clientId))) toHost.postMessage({ kind: "abandon", id });
  }, WATCH_MS);
  const response = await new Promise((settle) => {
    unanswered.set(id, { asked, taken: false, settle });
    toHost.postMessage(asked);
  });
  clearInterval(watch);
  unanswered.delete(id);
  return response;
}

/** Return the page that a tab starts with, whatever the depth of its address. @param {string} name */
async function shell(name) {
  const still = `${name.replace(/(^|\/)index\.html$/, "").replace(/\/$/, "")}/index.html`.replace(/^\//, "");
  const page = await (await kept(Object.hasOwn(files, still) ? still : LOADING)).text();
  return new Response(page.replace(/<base href="[^"]*"/, () => `<base href="${root.pathname}"`), { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

service.addEventListener("fetch", (event) => {
  const { origin, pathname } = new URL(event.request.url);
  if (origin !== root.origin || !pathname.startsWith(root.pathname)) return;
  const [name, top] = [pathname.slice(root.pathname.length), event.request.destination === "document"];
  const answer = async () => {
    if (name.startsWith("dismissed/")) return new Response(dismissed);
    if (Object.hasOwn(files, name) && !(top && name.endsWith("index.html"))) return kept(name);
    return top ? shell(name) : forwarded(event);
  };
  const answering = answer().catch(() => (top ? fetch(event.request) : Response.error()));
  event.respondWith(answering);
  event.waitUntil(answering); // a download goes on though its page has been left
  askedAt = Date.now();
});

// The first release starts at once, and fetches as it goes. A later one waits until it is whole.
service.addEventListener("install", (event) => service.registration.active && event.waitUntil(keepAll()));

service.addEventListener("activate", (event) => event.waitUntil((async () => {
  const old = (await caches.keys()).filter((name) => name.startsWith(nameOf("release")) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
})()));

/** @type {Record<string, () => Promise<unknown>>} */
const deeds = {
  claim: () => service.clients.claim().then(() => release),
  keep: () => keepAll().then(() => true, () => false),
  /** Whether there is no second tab, which might be in a match. */
  async alone() {
    const windows = await service.clients.matchAll({ includeUncontrolled: true });
    return windows.filter(({ frameType, url }) => frameType !== "nested" && url.startsWith(root.href)).length < 2;
  },
  /** A request that comes as this worker makes way would start it again, and put off its successor. */
  async quiet() {
    while (Date.now() - askedAt < QUIET_MS) await new Promise((resolve) => setTimeout(resolve, WATCH_MS));
  },
  succeed: async () => void service.skipWaiting(),
};
service.addEventListener("message", (event) => event.waitUntil(deeds[event.data]().then((result) => event.ports[0].postMessage(result))));
