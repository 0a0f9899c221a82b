/** Leaves the browser a page to show when the server cannot be reached, in the player's language. */

import { language, t } from "../../text.js";

const STYLE = `html { color-scheme: dark light; font: 1.2rem/1.5 Georgia, serif; text-align: center }
body { max-width: 26rem; margin: 25vh auto 0; padding: 1rem }`;

export async function keepApology() {
  const page = document.implementation.createHTMLDocument("Shut the Box");
  const made = (/** @type {string} */ tag, /** @type {object} */ props) =>
    Object.assign(page.createElement(tag), props);
  page.documentElement.lang = language();
  page.head.append(
    made("meta", { name: "viewport", content: "width=device-width" }),
    made("meta", { httpEquiv: "refresh", content: "5" }),
  );
  page.body.append(
    made("h1", { textContent: t("The server cannot be reached.") }),
    made("p", {
      textContent: t(
        "Your games are kept there. This page keeps trying, and opens as soon as it can.",
      ),
    }),
  );
  const html = `<!doctype html>${page.documentElement.outerHTML}<style>${STYLE}</style>`;
  const headers = { "Content-Type": "text/html; charset=utf-8" };
  await (await caches.open("shutthebox-server")).put(
    "/unreachable",
    new Response(html, { headers }),
  );
  await navigator.serviceWorker.register("/static/js/transport/server/worker.js", { scope: "/" });
}
