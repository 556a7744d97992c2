// The user's words, marked by the field they filled. A field has one colour in the words and on the card.

import { el } from "./dom.js";

const TONES = [
  ["date", /date|due|term|start|month|reverse/i],
  ["text", /memo|note|tag|desc|message|period/i],
  ["party", /customer|vendor|party|payee|entity|name/i],
  ["money", /amount|total|price|rate|qty|quantity|discount|tax|interest/i],
  ["item", /item|account|debit|credit|from|^to$|bank/i],
];

export const toneOf = (field) => TONES.find(([, pattern]) => pattern.test(field))?.[0] ?? "other";

function segment({ text, field }) {
  if (!field) return text;
  const isUnused = field === "unused";
  const label = isUnused ? "not used" : field.replaceAll("_", " ");
  const tone = isUnused ? "unused" : toneOf(field);
  return el("span.word", { "data-tone": tone }, el("mark", text), el("small", label));
}

export function drawWords(said) {
  const messages = said.map((segments) => el("p", segments.map(segment)));
  return said.length > 0 && el("div.said", { role: "group", "aria-label": "How your words were read" }, messages);
}
