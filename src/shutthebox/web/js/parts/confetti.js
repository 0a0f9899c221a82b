import { motionAllowed } from "../dom.js";

/** Showers the page with confetti, outside `render.js`'s elements. */
export function confetti() {
  if (!motionAllowed()) return;
  const scraps = Array.from({ length: 110 }, () => document.createElement("i"));
  const shower = Object.assign(document.createElement("div"), { className: "confetti" });
  shower.append(...scraps);
  document.body.append(shower);
  addEventListener("screenchange", () => shower.remove(), { once: true });
  const flights = scraps.map((scrap, n) => {
    const x = (Math.random() - 0.5) * 110;
    const rise = 20 + Math.random() * 38;
    const spin = `${Math.random()} ${Math.random()} 0.3`;
    scrap.className = `colour-${n % 5}`;
    const path = [
      { opacity: 1, translate: "0 0", rotate: `${spin} 0deg`, easing: "ease-out" },
      { translate: `${x * 0.7}vw ${-rise}vh`, offset: 0.25, easing: "ease-in" },
      { opacity: 1, translate: `${x}vw 50vh`, rotate: `${spin} 1400deg` },
    ];
    return scrap.animate(path, { duration: 2000 + Math.random() * 1400, delay: 200 + n * 3 })
      .finished;
  });
  Promise.allSettled(flights).then(() => shower.remove());
}
