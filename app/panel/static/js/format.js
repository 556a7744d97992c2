// How times, counts and amounts read on a page.

export const capital = (text) => text[0].toUpperCase() + text.slice(1);

export const counted = (count) => count.toLocaleString("en-US");

export const cardCount = (count) => `${count} card${count === 1 ? "" : "s"}`;

export const moment = (iso) =>
  new Date(iso).toLocaleString([], { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

export const day = (iso) => new Date(iso).toLocaleDateString([], { dateStyle: "medium" });

/** Digits are grouped as text, so that no amount passes through a float. */
export const figure = (amount) => amount.replace(/\B(?=(\d{3})+(\.|$))/g, ",");
