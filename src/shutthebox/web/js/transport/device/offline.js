/** Starting up, getting everything onto the device, and moving to a new release between games. */

import { here } from "../../addresses.js";
import { Refused } from "../../refusal.js";
import { t } from "../../text.js";
import { part } from "./download.js";
import { catchUp } from "./driver.js";
import { letPythonStart, play } from "./python.js";
import { SITE } from "./release.js";
import { settle } from "./status.js";

const HEAD_START = 2000; // milliseconds, for which the download waits for a first throw
const RETRY = 5000;
const QUIET = 800;

/** @param {number} milliseconds */
const pause = (milliseconds) => new Promise((wake) => setTimeout(wake, milliseconds));

export async function keepOffline() {
  const workers = serviceWorkers();
  const firstVisit = !workers?.controller;
  setTimeout(letPythonStart, firstVisit ? HEAD_START : HEAD_START / 2);
  // This comes before anything that could fail or wait, since a later release may fix that.
  if (!firstVisit) takeUpdates(workers);
  try {
    await play.start().catch((error) => error instanceof Refused && Promise.reject(error));
    catchUp().catch(() => {}); // The next request will say what is wrong.
    // From here a game can be reopened with no signal, even if the coach has yet to arrive.
    if (firstVisit) workers?.register("sw.js").catch(() => {});
    await part("numpy");
  } catch (error) {
    if (!(error instanceof Refused)) throw error;
    return settle(error.message);
  }
  while (!(workers && (await isWhole(workers).catch(() => false)))) {
    settle(t("Not kept for playing offline"));
    if (!workers) return;
    await pause(RETRY);
  }
  settle(t("✓ Ready to play offline"));
  if (firstVisit) takeUpdates(workers);
}

/** Gives the service workers, unless this is plain http or the browser forbids storage. */
function serviceWorkers() {
  try {
    return /** @type {ServiceWorkerContainer | undefined} */ (navigator.serviceWorker);
  } catch {
    return undefined;
  }
}

/**
 * Says whether the service worker has every file. It fetches any that it lacks.
 * @param {ServiceWorkerContainer} workers
 */
async function isWhole(workers) {
  const known = await workers.getRegistration();
  const ours = known?.active && known.scope === SITE ? known : await workers.register("sw.js");
  const worker = ours.active ?? ours.waiting ?? ours.installing;
  while (worker && !["activated", "redundant"].includes(worker.state)) {
    await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
  }
  if (worker?.state !== "activated") return false;
  const { port1, port2 } = new MessageChannel();
  worker.postMessage("check", [port2]);
  return new Promise((resolve) => {
    port1.onmessage = ({ data }) => resolve(data);
  });
}

/**
 * Moves to a new release once it is downloaded, and this is the only tab and at the first screen.
 * @param {ServiceWorkerContainer} workers
 */
async function takeUpdates(workers) {
  const registration = await workers.ready;
  let superseded = false;
  let timer = 0;
  const moveOn = () => {
    if (here().screen !== "home") return;
    if (superseded) location.reload();
    else registration.waiting?.postMessage("take over");
  };
  // Chromium puts the change off for minutes if the old worker is asked for a file during it.
  const whenQuiet = () => {
    clearTimeout(timer);
    timer = setTimeout(moveOn, QUIET);
  };
  const follow = () => registration.installing?.addEventListener("statechange", whenQuiet);
  const check = () => {
    whenQuiet();
    if (!document.hidden) registration.update().catch(() => {});
  };
  workers.addEventListener("controllerchange", () => {
    superseded = true;
    moveOn();
  });
  registration.addEventListener("updatefound", follow);
  addEventListener("screenchange", () => here().screen === "home" && check());
  addEventListener("online", check);
  document.addEventListener("visibilitychange", check);
  follow();
  check();
}
