/** The tab's side of the service worker: getting under it, and moving on to a new release. */

import { ROOT } from "./channels.js";

const { serviceWorker } = navigator;

/** @param {ServiceWorker} worker @param {"claim" | "keep" | "alone" | "quiet" | "succeed"} deed */
function ask(worker, deed) {
  const { port1, port2 } = new MessageChannel();
  worker.postMessage(deed, [port2]);
  return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
}

const controllerChanged = () => new Promise((resolve) => serviceWorker.addEventListener("controllerchange", resolve, { once: true }));

/** Resolves to our registration, once it has a worker that is active. */
async function registered() {
  const found = await serviceWorker.getRegistration(ROOT);
  if (found?.scope === ROOT.href && found.active) return found;
  const made = await serviceWorker.register(new URL("service-worker.js", ROOT), { updateViaCache: "none" });
  const worker = made.installing ?? made.waiting ?? made.active;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
  return made;
}

export class Releases {
  /** @param {ServiceWorkerRegistration} registration */
  constructor(registration) {
    this.registration = registration;
  }

  /** Resolves once this page's requests go to a service worker of its own release. @param {string} release */
  static async join(release) {
    const registration = await registered();
    const { active } = registration;
    if (!active) throw new Error("no service worker");
    if (serviceWorker.controller?.scriptURL !== active.scriptURL) {
      const claimed = controllerChanged();
      // A forced reload fetches the newest page, which the older worker cannot serve.
      if ((await ask(active, "claim")) !== release) location.reload();
      await claimed;
    }
    serviceWorker.addEventListener("controllerchange", () => location.reload());
    return new Releases(registration);
  }

  /** Fetch what is left of this release, and look for the next. Resolves to whether it is whole. */
  async complete() {
    const { active } = this.registration;
    const whole = active && (await ask(active, "keep"));
    if (navigator.onLine) this.registration.update().catch(() => {});
    return Boolean(whole);
  }

  /** Resolves to whether a release is waiting, and no other tab is in its way. */
  async due() {
    const { waiting } = this.registration;
    return Boolean(waiting && (await ask(waiting, "alone")));
  }

  /** Before the app starts, move on to a release that is due. Then the page reloads, and this never resolves. */
  async renew() {
    const { active, waiting } = this.registration;
    if (!active || !waiting || !(await this.due())) return;
    await ask(active, "quiet");
    await ask(waiting, "succeed");
    await new Promise(() => {});
  }
}
