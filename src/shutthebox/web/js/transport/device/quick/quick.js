/**
 * The quick path: a game alone under the standard rules, played before Python has started.
 *
 * It answers the few requests that such a game makes, and leaves all others to wait for the host.
 * Each move is stored before it is shown, in the row that the game's table is to have. The host
 * replays and adopts every such game before it answers anything else.
 */

import { language, t } from "../../../text.js";
import { dayInWords, dayOf } from "../../../values.js";
import { STATIC } from "../release.js";
import * as store from "../store.js";
import { randomHex, thrown } from "./dice.js";
import { glanceAt } from "./link.js";
import { kindOf, played, UNDO, viewOf } from "./view.js";

/** @import { Write } from "../store.js" */
/** @import { QuickGame, Written } from "./view.js" */
/** @typedef {{ id: string, game: QuickGame, revision: number }} Stored */
/** @typedef {Record<string, any>} Fields */

export const QUICK = "quick"; // the tag on such a game's entry
const AGAIN = Symbol("Another tab got in first.");

/** @type {Promise<Written | undefined> | undefined} */
let fetching;

/** Gives what the engine wrote out, in the page's language; or nothing, if it cannot be had. */
export function written() {
  fetching ??= fetch(`${STATIC}quick/${language()}.json`)
    .then((response) => response.json())
    .catch(() => undefined);
  return fetching;
}

/** @type {Record<string, (data: Written, fields: Fields, stored?: Stored) => unknown>} */
const ANSWERS = {
  make(data, { daily, players, rules = {}, ...others }) {
    const alone = JSON.stringify(players) === '[{"unnamed":true}]';
    if (!alone || Object.keys({ ...others, ...rules }).length > 0) return;
    return begin(data, daily ? { seed: daily, rounds: roundsOf(data, "day") } : {});
  },
  rematch: (data, { lobby }, stored) => stored && !stored.game.seed && !lobby && begin(data, {}),
  challenge(data, { rules, for_class }) {
    const { rounds = roundsOf(data, "day") } = rules;
    const usual = data.kinds[rounds]?.view.rules;
    const standard = usual && Object.keys(rules).every((name) => rules[name] === usual[name]);
    return standard && !for_class && begin(data, { seed: randomHex(5), rounds });
  },
  async open_link(data, { text }) {
    const { seed, rounds } = (await glanceAt(text)) ?? {};
    const known =
      seed && rounds && data.kinds[kindOf({ seed, rounds })]?.view.rules.rounds === rounds;
    const real = !seed?.includes("-") || dayOf(new Date(`${seed}T12:00`)) === seed;
    return known && real && begin(data, { seed, rounds, links: [text] });
  },
  look: (data, _, stored) => stored && shown(data, stored),
  about(data, _, stored) {
    if (!stored) return;
    const { seed } = stored.game;
    const kind = kindOf(stored.game);
    const day = kind === "day" && dayInWords(String(seed), { dateStyle: "long" });
    return { ...data.kinds[kind].about, ...(day && { title: t("The game of {day}", { day }) }) };
  },
  async act(data, { seat, step, throw: count, flip }, stored) {
    if (!stored || seat !== 0) return;
    const { game, id } = stored;
    const [own] = viewOf(data, game, id).seats;
    if (step !== own.step) return;
    if (flip)
      return (
        own.flips.map(String).includes(String(flip)) &&
        move(data, stored, `0 flip ${flip.join(" ")}`)
      );
    if (!own.throws.includes(count)) return;
    const dice = await thrown(game.seed, own.turns + 1, played(data, game).throws + 1, count);
    return move(data, stored, `0 roll ${dice.join(" ")}`);
  },
  undo(data, { revision }, stored) {
    const view = stored && viewOf(data, stored.game, stored.id);
    return (
      stored && view?.may.includes("undo") && view.revision === revision && move(data, stored, UNDO)
    );
  },
};

/**
 * Answers a request if it can. Whatever is not plainly in order is for the host to judge.
 * @param {string} name
 * @param {Fields} fields
 * @returns {Promise<unknown>} Something false, if it cannot.
 */
export async function answerQuickly(name, fields) {
  // The host needs WebAssembly to adopt the game, and the dice need `crypto.subtle`.
  const data =
    Object.hasOwn(ANSWERS, name) && globalThis.WebAssembly && crypto.subtle && (await written());
  while (data) {
    const reply = await ANSWERS[name](data, fields, fields.id && (await load(fields.id)));
    if (reply !== AGAIN) return reply;
  }
}

/**
 * @param {Written} data
 * @param {string} kind
 */
const roundsOf = (data, kind) => Number(data.kinds[kind].view.rules.rounds);

/**
 * @param {string} id
 * @returns {Promise<Stored | undefined>}
 */
async function load(id) {
  const { rows } = await store.load({ keys: [`table ${id}`], tags: [] });
  const [revision = 0, text = "{}"] = rows[`table ${id}`] ?? [];
  const game = JSON.parse(text);
  return game.moves && { id, game, revision };
}

/**
 * Begins a game; or, since a seed has one try, goes back to the one that this device has for it.
 * @param {Written} data
 * @param {Partial<QuickGame>} chosen
 */
async function begin(data, chosen) {
  const game = { date: dayOf(), moves: [], rounds: 1, links: [], ...chosen };
  const fresh = { id: randomHex(11), game, revision: 0 };
  if (!game.seed) return save(data, fresh);
  const profile = "profile this";
  const tag = `seed this ${game.seed}`;
  const { rows, tagged } = await store.load({ keys: [profile], tags: [tag] });
  if ((await store.oldTables()).length > 0) return; // Those have no tags yet.
  const [tried] = tagged[tag];
  if (!tried) {
    // If two tabs begin at once, only one of them can write the profile.
    const [revision = 0, text = "{}"] = rows[profile] ?? [];
    const guard = { key: profile, text, tags: null, revision: revision + 1, guarded: true };
    return save(data, fresh, guard);
  }
  const stored = await load(tried.split(" ")[1]);
  if (!stored) return;
  const links = [...new Set([...stored.game.links, ...game.links])];
  return save(data, { ...stored, game: { ...stored.game, links } });
}

/**
 * @param {Written} data
 * @param {Stored} stored
 * @param {string} made
 */
function move(data, { game, ...stored }, made) {
  const date = game.moves.length > 0 ? game.date : dayOf();
  return save(data, { ...stored, game: { ...game, date, moves: [...game.moves, made] } });
}

/**
 * @param {Written} data
 * @param {Stored} stored With the revision that it had when it was loaded.
 * @param {Write[]} more
 */
async function save(data, stored, ...more) {
  const { id, game } = stored;
  const view = await shown(data, stored);
  const entry = [id, id, view.status, Date.now() / 1000, "{}", [id], [view.seats[0].name], 0];
  const tags = [QUICK, !view.over && "unfinished this", game.seed && `seed this ${game.seed}`];
  const row = { revision: stored.revision + 1, guarded: true };
  const writes = [
    { ...row, key: `table ${id}`, text: JSON.stringify(game), tags: null },
    {
      ...row,
      key: `entry ${id}`,
      text: JSON.stringify(entry),
      tags: tags.filter(Boolean).map(String),
    },
  ];
  if (!(await store.commit([...writes, ...more]))) return AGAIN;
  store.tell(id);
  return view;
}

/**
 * @param {Written} data
 * @param {Stored} stored
 */
async function shown(data, { id, game }) {
  const glances = await Promise.all(game.links.map(glanceAt));
  const rivals = Object.assign({}, ...glances.map((each) => each?.rivals));
  const names = Object.keys(rivals)
    .sort()
    .map((mark) => rivals[mark]);
  return viewOf(data, game, id, glances.at(-1)?.asker, names);
}
