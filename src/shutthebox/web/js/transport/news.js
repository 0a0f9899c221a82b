/**
 * A table's news over a WebSocket, which is opened again whenever it closes or falls silent.
 * While there is none, as behind a proxy that will not pass it, the table is polled.
 */

/** @import { Watcher } from "../transport.js" */
/** @import { View } from "../host.js" */

const HEARTBEAT = 4000; // as the server sends them
const GONE = 3 * HEARTBEAT;
const POLL = 700;
const SLOWEST_RETRY = 30_000;

export class News {
  /** @type {WebSocket | undefined} */
  #socket;
  #live = false; // the socket has spoken
  #heard = Date.now(); // by the wall clock, which runs on while a phone sleeps
  #retryAt = 0;
  #pollAt = Date.now() + POLL;
  #pollsAnswered = 0; // in a row
  #url;
  #look;
  #revision;
  #watcher;

  /**
   * @param {string} url
   * @param {() => Promise<View>} look
   * @param {number} revision The latest that has been seen.
   * @param {Watcher} watcher
   * @param {AbortSignal} signal
   */
  constructor(url, look, revision, watcher, signal) {
    this.#url = url;
    this.#look = look;
    this.#revision = revision;
    this.#watcher = watcher;
    this.#connect();
    const timer = setInterval(() => this.check(), 100);
    const wake = () => document.hidden || this.check(1.5 * HEARTBEAT);
    document.addEventListener("visibilitychange", wake, { signal });
    addEventListener("offline", () => this.#drop(), { signal });
    signal.addEventListener("abort", () => {
      clearInterval(timer);
      this.#hangUp();
    });
  }

  check(patience = GONE) {
    const now = Date.now();
    if (!this.#socket) {
      if (now >= this.#retryAt) this.#connect();
    } else if (now - this.#heard > (this.#live ? patience : HEARTBEAT)) this.#drop();
    if (!this.#live && now >= this.#pollAt) this.#poll();
  }

  #connect() {
    const socket = new WebSocket(this.#url);
    const known = this.#revision;
    this.#socket = socket;
    this.#heard = Date.now();
    socket.onclose = () => this.#drop();
    socket.onmessage = ({ data }) => {
      [this.#heard, this.#live, this.#pollsAnswered] = [Date.now(), true, 0];
      this.#pass(JSON.parse(data), known);
    };
  }

  async #poll() {
    const known = this.#revision;
    this.#pollAt = Infinity;
    const view = await this.#look().catch(() => {});
    this.#pollAt = Date.now() + POLL;
    if (this.#live) return;
    this.#pollsAnswered = view ? this.#pollsAnswered + 1 : 0;
    if (view) this.#pass(view, known);
    else this.#watcher.onLost();
  }

  /**
   * @param {Partial<View>} news
   * @param {number} known The latest revision when it was asked for.
   */
  #pass(news, known) {
    const { revision = this.#revision } = news;
    if (revision < known) return location.reload(); // A backup has been restored.
    this.#revision = Math.max(revision, this.#revision);
    this.#watcher.onNews(news);
  }

  /** Closes the socket and plans a retry, which is later the longer that polling has worked. */
  #drop() {
    if (this.#live) this.#watcher.onLost();
    this.#hangUp();
    const pause = Math.min(SLOWEST_RETRY, 500 + POLL * this.#pollsAnswered);
    this.#retryAt = Date.now() + pause + Math.random() * 1000;
  }

  /** Closes the socket without waiting, since a dead one can take minutes to close. */
  #hangUp() {
    const socket = this.#socket;
    [this.#socket, this.#live] = [undefined, false];
    if (!socket) return;
    socket.onclose = socket.onmessage = null;
    if (socket.readyState === WebSocket.CONNECTING) socket.onopen = () => socket.close();
    else socket.close();
  }
}
