/** Python in a worker. A phone may kill one at any time, so a call is made again in a new one. */

import { Refused } from "../../refusal.js";
import { t } from "../../text.js";
import { part } from "./download.js";
import { STATIC } from "./release.js";

/** @import { Part } from "./release.js" */

/** @type {Part[]} */
const TO_PLAY = ["library", "glue", "game", "loader", "lock"];
/** @type {Part[]} */
const TO_COACH = [...TO_PLAY, "numpy"];

/** For each try, the milliseconds in which an idle worker must hear a call, or be taken for dead. */
const TRIES = [1500, 6000, 30_000]; // It may only be that the phone is very busy.

/** Lets Python start. Until then, the first throw has the network and the processor to itself. */
export let letPythonStart = () => {};
/** @type {Promise<void>} */
const mayStart = new Promise((start) => {
  letPythonStart = start;
});

/** The share of the latest solve that is done, as its worker last reported it. */
export const latestSolve = { share: 0 };

function cannotRun() {
  const why = t(
    "This browser cannot run the game, which needs WebAssembly. Lockdown Mode turns that off.",
  );
  return new Refused("refused", why);
}

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiling;

/** Compiles the interpreter once for all workers, while the first is still starting. */
function interpreter() {
  const headers = { "Content-Type": "application/wasm" };
  compiling ??= part("wasm")
    .then((wasm) => WebAssembly.compileStreaming(new Response(wasm, { headers })))
    .catch((error) => {
      compiling = undefined;
      throw error instanceof WebAssembly.CompileError ? cannotRun() : error;
    });
  return compiling;
}

/** One worker, from its start to its death. It says "heard" to each message, and then replies. */
class Life {
  #worker = new Worker(`${STATIC}js/worker.js`, { type: "module" });
  #die = (/** @type {unknown} */ _why) => {};
  /** @type {Promise<never>} */
  dead = new Promise((_, reject) => {
    this.#die = reject;
  });

  constructor() {
    this.#worker.onerror = (event) => this.end(event.message);
    this.dead.catch(() => {});
  }

  /** @param {unknown} [why] */
  end(why) {
    this.#worker.terminate();
    this.#die(new Error(`The worker has ended: ${why}`));
  }

  /**
   * @param {WebAssembly.Module} module
   * @param {Record<string, Blob>} parts
   */
  boot(module, parts) {
    // No event tells of a killed worker, but the lock that it holds comes free.
    const lock = `worker ${Math.random()}`;
    const endWhenKilled = () =>
      navigator.locks?.request(lock, () => this.end("killed")).catch(() => {});
    return this.#exchange({ module, parts, lock }, (holdsLock) => holdsLock && endWhenKilled());
  }

  /**
   * @param {object} call
   * @param {number} patience
   */
  ask(call, patience) {
    const timer = setTimeout(() => this.end("deaf"), patience);
    return this.#exchange(call, () => clearTimeout(timer));
  }

  /**
   * @param {object} message
   * @param {(holdsLock: boolean) => void} onHeard
   * @returns {Promise<string>}
   */
  #exchange(message, onHeard) {
    const reply = new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => {
        if ("heard" in data) onHeard(data.heard);
        else if ("share" in data) latestSolve.share = data.share;
        else if (data.unfit) reject(cannotRun());
        else if (data.crashed) this.end(data.crashed);
        else resolve(data.reply);
      };
    });
    this.#worker.postMessage(message);
    return Promise.race([reply, this.dead]);
  }
}

class Python {
  /** Whether it has started, and has not died since. */
  ready = false;
  /** @type {Promise<Life> | undefined} */
  #life;
  /** @type {Promise<unknown>} */
  #queue = Promise.resolve();
  #parts;
  #keepAlive;

  /**
   * @param {Part[]} parts
   * @param {boolean} keepAlive Whether to start again at once after a death, and not when called.
   */
  constructor(parts, keepAlive = false) {
    this.#parts = parts;
    this.#keepAlive = keepAlive;
  }

  start() {
    this.#life ??= this.#begin().catch((error) => {
      this.#life = undefined;
      throw error;
    });
    return this.#life;
  }

  async #begin() {
    if (!globalThis.WebAssembly || !globalThis.Worker) throw cannotRun();
    await mayStart;
    const life = new Life();
    try {
      const [module, blobs] = await Promise.all([
        interpreter(),
        Promise.all(this.#parts.map(async (name) => [name, await part(name)])),
      ]);
      await life.boot(module, Object.fromEntries(blobs));
    } catch (error) {
      life.end();
      throw error;
    }
    this.ready = true;
    life.dead.catch(() => {
      this.ready = false;
      this.#life = undefined;
      if (this.#keepAlive) this.start().catch(() => {});
    });
    return life;
  }

  stop() {
    this.#life?.then((life) => life.end("no longer needed"));
  }

  /**
   * Calls one of the functions in `shutthebox.device.calls`. Calls are answered in turn.
   * @param {string} name
   * @param {object} given Its arguments, by name.
   * @param {Blob} [file]
   * @returns {Promise<any>}
   */
  call(name, given, file) {
    const answer = this.#queue.then(() =>
      this.#callWithRetries({ name, json: JSON.stringify(given), file }),
    );
    this.#queue = answer.catch(() => {});
    return answer;
  }

  /** @param {object} call */
  async #callWithRetries(call) {
    let failure;
    for (const patience of TRIES) {
      try {
        return JSON.parse(await (await this.start()).ask(call, patience));
      } catch (error) {
        if (error instanceof Refused) throw error;
        failure = error;
      }
    }
    console.error(failure);
    throw new Refused("refused", t("This device could not work that out. Nothing has changed."));
  }
}

/** Throws and flips have a worker of their own, so that no solving holds them up. */
export const play = new Python(TO_PLAY, true);
export let coach = new Python(TO_COACH);

/** Takes the coach's worker for a long job. Another starts only if the coach is wanted meanwhile. */
export function borrowCoach() {
  const borrowed = coach;
  coach = new Python(TO_COACH);
  return borrowed;
}
