/** Makes each tap count exactly once, however many fingers are down. */

const CONTROL = "button, a, summary, input, select, dialog, [data-about]";
const DOUBLE_TAP = 400; // milliseconds
const LONGEST_TAP = 1000; // milliseconds: any longer, and the finger was resting
const SLIP = 16; // pixels

/** @typedef {{ clientX: number, clientY: number }} Point */

/**
 * @param {Point} point
 * @param {DOMRect} area
 */
function within({ clientX: x, clientY: y }, { left, right, top, bottom }) {
  return x >= left && x <= right && y >= top && y <= bottom;
}

/** @param {EventTarget | null} target */
function controlAt(target) {
  return target instanceof Element ? target.closest(CONTROL) : null;
}

/**
 * Ignores the second tap of a double tap if it lands on something that has replaced the first
 * tap's control. A control also counts as replaced if its text or its `data-about` changes.
 * iOS does not count clicks, so this goes by time and place.
 */
export function ignoreDoubleTaps() {
  /** @type {{ control: Element, about: string | null, area: DOMRect, at: number }[]} */
  let recent = [];
  const judge = (/** @type {MouseEvent} */ event) => {
    const control = controlAt(event.target);
    const area = control?.getBoundingClientRect();
    if (!control || !area || !(event.clientX || event.clientY)) return; // A key has no place.
    const about = control.getAttribute("data-about") ?? control.textContent;
    recent = recent.filter(({ at }) => event.timeStamp - at < DOUBLE_TAP);
    const replaced = recent.some((first) => {
      const gone = first.control.getClientRects().length === 0;
      const covered = first.control.closest("dialog") !== control.closest("dialog");
      const changed = first.control === control && first.about !== about;
      return (gone || covered || changed) && within(event, first.area);
    });
    if (replaced) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else if (!control.matches("dialog"))
      recent.push({ control, about, area, at: event.timeStamp });
  };
  addEventListener("click", judge, true);
}

/** Makes a click for a tap while another finger is down, since the browser makes none. */
export function clickOverlappingTouches() {
  /** @type {Map<number, Point & { at: number, alone: boolean }>} */
  let down = new Map();
  const start = (/** @type {TouchEvent} */ { touches, changedTouches, timeStamp: at }) => {
    const alone = touches.length === 1;
    if (alone) down = new Map();
    for (const touch of down.values()) touch.alone = false;
    for (const { identifier, clientX, clientY } of changedTouches) {
      down.set(identifier, { clientX, clientY, at, alone });
    }
  };
  const end = (/** @type {TouchEvent} */ event) => {
    for (const { identifier, target, clientX, clientY } of event.changedTouches) {
      const began = down.get(identifier);
      const control = target instanceof Element && target.closest("button:enabled, a");
      down.delete(identifier);
      if (!began || began.alone || !control) continue;
      if (event.cancelable) event.preventDefault();
      const slipped = Math.hypot(clientX - began.clientX, clientY - began.clientY) > SLIP;
      if (slipped || event.timeStamp - began.at > LONGEST_TAP) continue;
      const click = { bubbles: true, cancelable: true, detail: 1, clientX, clientY };
      control.dispatchEvent(new MouseEvent("click", click));
    }
  };
  addEventListener("touchstart", start, { capture: true, passive: true });
  addEventListener("touchend", end, { capture: true, passive: false });
}
