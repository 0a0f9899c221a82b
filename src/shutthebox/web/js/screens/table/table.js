/** A table: its lobby, and then its game, as this device is to see them. */

import { address } from "../../addresses.js";
import { Connection } from "../../connection.js";
import { go } from "../../navigation.js";
import { paperSheet } from "../../parts/sheet.js";
import { redraw } from "../../render.js";
import { call } from "../../transport.js";
import { noteTable } from "../home/tonight.js";
import { follow, latest, noteSeen, showMissedResult } from "./following.js";
import { NameForm, noteRenames, rememberNames } from "./names.js";
import { stayAwake } from "./wakelock.js";
import "./play/game.js"; // Most tables need it, so it is fetched with this.

/** @import { Child, Draw } from "../../dom.js" */
/** @import { View, Visit } from "../../types.js" */
/**
 * @typedef {object} Stay What a face is opened with.
 * @property {Connection} connection
 * @property {NameForm} nameForm
 * @property {() => void} accept Takes up the challenge that the table is for.
 * @property {AbortSignal} signal Fires when another face takes its place.
 *
 * @typedef {object} Face One way to show a table, such as its lobby or its game.
 * @property {Draw} draw
 * @property {(before: View) => void} [changed] Called with each new view, before it is drawn.
 * @property {(before: View) => void} [drawn] Called after it is drawn.
 */

/** @type {Record<ReturnType<typeof faceFor>, () => Promise<{ open: (stay: Stay) => Face | Promise<Face> }>>} */
const FACES = {
  game: () => import("./play/game.js"),
  lobby: () => import("./lobby/lobby.js"),
  door: () => import("./lobby/door.js"),
  invitation: () => import("./challenge/invitation.js"),
  handOut: () => import("./challenge/hand-out.js"),
  big: () => import("./big-screen/big-screen.js"),
};

/** @param {Visit} visit */
export async function open({ id, query, signal }) {
  if (query.projector) return becomeProjector(id, query.projector);
  const asked = await call("look", { id });
  const first = query.stay ? asked : await latest(asked);
  if (signal.aborted) return;
  if (first.id !== id) return go(address.table(first.id));

  const connection = new Connection(first, signal, onChange);
  const nameForm = new NameForm(connection);
  /** @type {Face | undefined} */
  let face;
  let kind = "";
  let stay = new AbortController();
  let printing = false;
  let accepted = false;
  signal.addEventListener("abort", () => stay.abort());
  const wantedFace = () => faceFor(connection.view, accepted);
  const accept = () => {
    accepted = true;
    changeFace();
  };

  async function changeFace() {
    const wanted = wantedFace();
    stay.abort();
    [kind, stay, face] = [wanted, new AbortController(), undefined];
    const own = stay.signal;
    const opened = await (await FACES[wanted]()).open({
      connection,
      nameForm,
      accept,
      signal: own,
    });
    if (own.aborted) return;
    face = opened;
    if (connection.view.status !== "lobby") rememberNames(connection.view);
    onChange(connection.view);
  }

  /** @param {View} before */
  function onChange(before) {
    const { view } = connection;
    // A table that has been withdrawn is an empty lobby, which leads back to the game before.
    if (view.status === "lobby" && view.rematch) return void go(address.table(view.rematch));
    noteRenames(view, before);
    noteSeen(view);
    noteTable(view);
    if (kind !== wantedFace()) return void changeFace();
    face?.changed?.(before);
    redraw();
    face?.drawn?.(before);
  }

  // Whenever a game is printed, it is the score sheet that comes out.
  for (const type of ["beforeprint", "afterprint"]) {
    const change = () => {
      printing = type === "beforeprint" && ["game", "big"].includes(kind);
      redraw();
    };
    addEventListener(type, change, { signal });
  }
  await changeFace();
  if (signal.aborted) return;
  stayAwake(signal);
  follow(connection, signal, Boolean(query.stay));
  showMissedResult(first, signal).catch(() => {}); // History has it too.
  /** @type {Child} The last drawing, which stays while another face or table loads. */
  let drawn;
  return () => {
    if (face && kind === wantedFace()) drawn = face.draw();
    return [printing && paperSheet(connection.view), drawn];
  };
}

/**
 * Makes this device the table's projector. A code works only once, so a projector skips it.
 * @param {string} id
 * @param {string} code
 */
async function becomeProjector(id, code) {
  if (!(await call("look", { id })).projector) await call("enter_code", { code });
  await go(address.table(id));
}

/**
 * Chooses the face that this device is to see.
 * @param {View} view
 * @param {boolean} accepted
 */
function faceFor({ status, pupil, yours, seats, entering, challenge, actions }, accepted) {
  if (challenge?.collects && !pupil) return "handOut";
  const asked = (challenge?.asker || challenge?.for_class) && yours.length > 0;
  if (asked && actions === 0 && !accepted) return "invitation";
  if (status === "lobby") return pupil ? "door" : "lobby";
  const playing = yours.some((seat) => !(pupil && seats[seat].gone));
  if (playing || entering !== undefined) return "game";
  return pupil ? "door" : "big";
}
