/** The line to one table: the latest view, whether it can be trusted, and requests that retry. */

import { complain, Refused, request } from "../api.js";

/** @import { View } from "../types.js" */

const HEARTBEAT = 4000; // as the server sends them
const GONE = 3 * HEARTBEAT;

export class Link {
  /** While false, the view may be old, and nothing may be done with it. */
  online = true;
  /** @type {WebSocket | undefined} */
  #socket;
  #heard = Date.now(); // by the wall clock, which runs on while a phone sleeps
  #retryAt = 0;
  #signal;
  #onChange;

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   * @param {(before: View) => void} onChange
   */
  constructor(view, signal, onChange) {
    this.view = view;
    this.path = `/api/tables/${view.id}`;
    this.#signal = signal;
    this.#onChange = onChange;
    this.#connect();
    const timer = setInterval(() => this.#check(GONE), 250);
    const wake = () => document.hidden || this.#check(1.5 * HEARTBEAT);
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#hangUp();
    });
  }

  /**
   * A request that is safe to repeat is repeated if its answer is lost: the server counts it once.
   * @param {string} route
   * @param {object} body
   * @param {number} tries
   * @returns {Promise<View | undefined>} Nothing if it was refused, or never answered.
   */
  async send(route, body, tries = 1) {
    this.#check(GONE);
    if (!this.online) return;
    for (let left = tries - 1; !this.#signal.aborted; left--) {
      try {
        const view = await request(`${this.path}/${route}`, body, 5);
        this.#accept(view);
        return view;
      } catch (error) {
        const status = error instanceof Refused ? error.status : -1;
        if (status === 409 && tries > 1) {
          await request(this.path).then((view) => this.#accept(view), complain);
          return;
        }
        if (status !== 0 || left === 0) return void complain(error);
        await new Promise((wake) => setTimeout(wake, 700));
      }
    }
  }

  /** @param {View} view */
  #accept(view) {
    const before = this.view;
    if (view.id !== before.id || this.#signal.aborted) return;
    if (view.revision >= before.revision) this.view = view;
    this.#onChange(before);
  }

  #connect() {
    const socket = new WebSocket(`${location.origin.replace("http", "ws")}${this.path}/live`);
    this.#socket = socket;
    this.#heard = Date.now();
    const known = this.view.revision;
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      if (message.revision < known) return location.reload(); // A backup has been restored.
      this.#heard = Date.now();
      this.online = true;
      this.#accept("revision" in message ? message : { ...this.view, ...message });
    };
  }

  /** @param {number} patience */
  #check(patience) {
    if (!this.#socket) {
      if (Date.now() >= this.#retryAt) this.#connect();
    } else if (Date.now() - this.#heard > (this.online ? patience : HEARTBEAT)) this.#drop();
  }

  #drop() {
    this.#hangUp();
    this.online = false;
    this.#retryAt = Date.now() + 500 + Math.random() * 1000;
    this.#onChange(this.view);
  }

  /** A dead socket can take minutes to close, so nothing waits for it or listens to it. */
  #hangUp() {
    const socket = this.#socket;
    this.#socket = undefined;
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
