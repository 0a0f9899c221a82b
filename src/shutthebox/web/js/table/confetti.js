import { h, motionAllowed } from "../dom.js";

const COLOURS = ["#ffd873", "#fff8e8", "#d9482f", "#58c08a", "#e2b85a"];

export function confetti() {
  if (!motionAllowed()) return;
  const scraps = Array.from({ length: 110 }, () => h("i"));
  const shower = h("div", { class: "confetti" }, scraps);
  document.body.append(shower);
  const flights = scraps.map((scrap, n) => {
    const [x, rise] = [(Math.random() - 0.5) * 110, 20 + Math.random() * 38];
    const spin = `${Math.random()} ${Math.random()} 0.3`;
    scrap.style.background = COLOURS[n % COLOURS.length];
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
