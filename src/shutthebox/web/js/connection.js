/** The page's connection to one table. It keeps the latest view, and sends commands. */

import { complain, Refused } from "./refusal.js";
import { redraw } from "./render.js";
import { call, watch } from "./transport.js";

/** @import { Requests } from "./host.js" */
/** @import { View } from "./types.js" */
/** @typedef {{ [Name in keyof Requests]: Requests[Name][1] extends View ? Name : never }[keyof Requests]} Command A request whose reply is a view. */

export class Connection {
  /** While false, the view may be old, and nothing may be done with it. */
  online = true;
  #signal;
  #onChange;
  #check;

  /**
   * @param {View} view
   * @param {AbortSignal} signal
   * @param {(before: View) => void} onChange Called with each new view, and draws the page.
   */
  constructor(view, signal, onChange = redraw) {
    this.view = view;
    this.#signal = signal;
    this.#onChange = onChange;
    const onNews = (/** @type {Partial<View>} */ news) => {
      this.online = true;
      this.#accept({ ...this.view, ...news });
    };
    const onLost = () => {
      this.online = false;
      if (!signal.aborted) onChange(this.view);
    };
    this.#check = watch(view, { onNews, onLost }, signal);
  }

  /**
   * Sends a command. One that is safe to repeat gets several `tries`, in case its answer is lost.
   * @template {Command} Name
   * @param {Name} name
   * @param {Omit<Requests[Name][0], "id">} fields
   * @param {number} tries
   * @returns {Promise<View | undefined>} Nothing if it was refused, or never answered.
   */
  async send(name, fields, tries = 1) {
    this.#check();
    if (!this.online) return;
    // What a player has asked for is tried once even if they have left the screen meanwhile.
    for (let tried = 1; tried === 1 || !this.#signal.aborted; tried++) {
      try {
        const view = await call(
          name,
          /** @type {Requests[Name][0]} */ ({ ...fields, id: this.view.id }),
        );
        this.#accept(view);
        return view;
      } catch (error) {
        const kind = error instanceof Refused && error.kind;
        if (kind === "not-now" && tries > 1) {
          await call("look", { id: this.view.id }).then((view) => this.#accept(view), complain);
          return;
        }
        if (kind !== "unanswered" || tried === tries) return void complain(error);
        await new Promise((wake) => setTimeout(wake, 700));
      }
    }
  }

  /**
   * Lets this device enter the present turn of another device's seat.
   * @param {number} seat
   */
  enterFor(seat) {
    const before = this.view;
    this.view = { ...before, entering: seat };
    this.#onChange(before);
  }

  /** @param {View} view */
  #accept(view) {
    const before = this.view;
    if (view.id !== before.id || this.#signal.aborted) return;
    const entering = view.enterable.find((seat) => seat === before.entering);
    if (view.revision >= before.revision) this.view = { ...view, entering };
    this.#onChange(before);
  }
}
