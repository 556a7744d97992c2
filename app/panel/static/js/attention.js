// Keeps a card that nobody has read from being confirmed. An entry is a waiting card's {node, unseenSince}.

import { byId } from "./dom.js";

// A second press of the chord must not confirm the card that the first press revealed.
const CHORD_REST_MS = 1000;
const OUT_OF_VIEW = "This card was out of view. Read it, then confirm again.";
const LOOK_AGAIN = "Someone else has just changed what is shown. Read this card, then confirm again.";
let restsUntil = 0;

/** The chord does nothing for a moment. */
export function rest() {
  restsUntil = performance.now() + CHORD_REST_MS;
}

export const isResting = () => performance.now() < restsUntil;

/** A sliver at the edge doesn't count. */
export function isOnScreen({ node }) {
  const [card, view] = [node, byId("scroller")].map((one) => one.getBoundingClientRect());
  const overlap = Math.min(card.bottom, view.bottom) - Math.max(card.top, view.top);
  return overlap >= Math.min(card.height, view.height) / 3;
}

/** The next chord only points at these cards. */
export function markUnseen(entries) {
  for (const entry of entries) entry.unseenSince = performance.now();
}

/** Says to read a card that came into view within the last `ms` by no doing of the reader's, once. */
export function pointAt(entry, ms) {
  if (!entry.unseenSince || performance.now() - entry.unseenSince > ms) return null;
  return bringIntoView(entry, LOOK_AGAIN);
}

/** Gives the `entry` in focus, or else the only one on screen, or else `whyNot`. */
export function meantByChord(entries) {
  const visible = entries.filter(isOnScreen);
  const focused = visible.filter(({ node }) => node.contains(document.activeElement));
  const candidates = focused.length > 0 ? focused : visible;
  if (candidates.length > 1) return { whyNot: "Several cards are waiting. Tab to the one you mean, or use its Confirm button." };
  return candidates.length === 0 ? { whyNot: bringIntoView(entries.at(-1), OUT_OF_VIEW) } : { entry: candidates[0] };
}

function bringIntoView(entry, why) {
  entry.unseenSince = null;
  rest();
  entry.node.scrollIntoView({ block: "nearest" });
  return why;
}
