// The user's words, marked by the field they filled. A field has one colour in the words and on the card.

import { el } from "./dom.js";

const LEFT_OUT = { unused: "not used", unread: "not read" };
const TONES = [
  ["unused", /^unused$/],
  ["unread", /^unread$/],
  ["date", /date|due|term|start|month|reverse/i],
  ["text", /memo|note|tag|desc|message|period/i],
  ["party", /customer|vendor|party|payee|entity|name/i],
  ["money", /amount|total|price|rate|qty|quantity|discount|tax|interest/i],
  ["item", /item|account|debit|credit|from|^to$|bank/i],
];

export const toneOf = (field) => TONES.find(([, pattern]) => pattern.test(field))?.[0] ?? "other";

function segment({ text, field }) {
  if (!field) return text;
  const label = LEFT_OUT[field] ?? field.replaceAll("_", " ");
  return el("span.word", { "data-tone": toneOf(field) }, el("mark", text), el("small", label));
}

export function drawWords(said) {
  const messages = said.map((segments) => el("p", segments.map(segment)));
  return said.length > 0 && el("div.said", { role: "group", "aria-label": "How your words were read" }, messages);
}
