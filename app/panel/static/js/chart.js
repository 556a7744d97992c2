// Draws an answer's chart as SVG. Widths are percentages and heights are pixels, so text keeps its size at any width.

import { el } from "./dom.js";

const [PLOT, TOP, FOOT] = [150, 18, 22];
const [BAR_ROW, BAR] = [34, 8];
const MOST_LABELS = { roomy: 9, tight: 5 };
const MOST_FIGURES = 6;
const MOST_DOTS = 18;
const MOST_SPOKEN = 12;
const SHORT = new Intl.NumberFormat("en-US", { notation: "compact", maximumSignificantDigits: 3 });

/** For placing and sorting only. What is shown is always the service's own text. */
export const magnitude = (figure) => Number(figure.replaceAll(",", ""));
const percent = (share) => `${(share * 100).toFixed(3)}%`;

function shape(selector, attributes, ...children) {
  const [tag, ...classes] = selector.split(".");
  const node = document.createElementNS("http://www.w3.org/2000/svg", tag);
  node.classList.add(...classes.filter(Boolean));
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, value);
  node.append(...children.flat(Infinity).filter(Boolean));
  return node;
}

/** Round values that take in zero and every figure, lowest first. */
function ticksFor(values) {
  const [low, high] = [Math.min(0, ...values), Math.max(0, ...values)];
  const rough = (high - low || 1) / 4;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 2.5, 5, 10].find((times) => times * power >= rough);
  const first = Math.floor(low / step);
  const last = Math.max(Math.ceil(high / step), first + 1);
  return Array.from({ length: last - first + 1 }, (_, index) => (first + index) * step || 0);
}

const reading = ({ labels, series }, at) =>
  `${labels[at]}: ${series.map(({ name, values }) => (series.length > 1 ? `${name} ${values[at]}` : values[at])).join(", ")}`;

function spoken(chart) {
  const { title, currency, labels } = chart;
  const readings = labels.map((_, at) => reading(chart, at));
  const told = labels.length > MOST_SPOKEN ? `From ${readings[0]}, to ${readings.at(-1)}` : readings.join("; ");
  return `${title}, in ${currency}. ${told}. The table has every figure.`;
}

function columns(chart) {
  const series = chart.series.map((one, tone) => ({ ...one, tone, sizes: one.values.map(magnitude) }));
  const ticks = ticksFor(series.flatMap(({ sizes }) => sizes));
  const y = (size) => TOP + (PLOT * (ticks.at(-1) - size)) / (ticks.at(-1) - ticks[0]);
  const count = chart.labels.length;
  const middle = (at) => (at + 0.5) / count;
  const standing = series.filter((one) => !one.is_line);
  const width = Math.min(0.72 / count / standing.length, 0.12);
  const hasFigures = series.length === 1 && count <= MOST_FIGURES;
  const foot = TOP + PLOT + FOOT + (hasFigures && ticks[0] < 0 ? 12 : 0);

  const rule = (tick) => [
    shape(`line.${tick === 0 ? "zero" : "rule"}`, { x1: 0, x2: "100%", y1: y(tick), y2: y(tick) }),
    shape("text.tick", { x: -8, y: y(tick) + 4 }, SHORT.format(tick)),
  ];
  const column = (at) => (one, place) => {
    const size = one.sizes[at];
    const height = size && Math.max(Math.abs(y(size) - y(0)), 1);
    const x = percent(middle(at) + (place - standing.length / 2) * width);
    return [
      shape(`rect.mark.tone${one.tone}.${size < 0 && series.length === 1 ? "negative" : ""}`, { x, y: size > 0 ? y(0) - height : y(0), width: percent(width), height }),
      hasFigures && shape("text.figure", { x: percent(middle(at)), y: y(size) + (size < 0 ? 13 : -5) }, SHORT.format(size)),
    ];
  };
  const label = (at) => {
    const fits = Object.keys(MOST_LABELS).filter((room) => at % Math.ceil(count / MOST_LABELS[room]) === 0);
    return fits.length > 0 && shape(`text.label.${fits.join(".")}`, { x: percent(middle(at)), y: foot - 4 }, chart.labels[at]);
  };
  const band = (_, at) =>
    shape("g.band", {}, shape("title", {}, reading(chart, at)), shape("rect.hover", { x: percent(at / count), y: 0, width: percent(1 / count), height: TOP + PLOT }), standing.map(column(at)), label(at));
  const line = ({ sizes }) =>
    sizes.map((size, at) => [
      at > 0 && shape("line.trend", { x1: percent(middle(at - 1)), y1: y(sizes[at - 1]), x2: percent(middle(at)), y2: y(size) }),
      count <= MOST_DOTS && shape("circle.dot", { cx: percent(middle(at)), cy: y(size), r: 3 }),
    ]);
  return shape("svg.columns", { height: foot }, ticks.map(rule), chart.labels.map(band), series.filter((one) => one.is_line).map(line));
}

function bars(chart) {
  const { values } = chart.series[0];
  const sizes = values.map(magnitude);
  const low = Math.min(0, ...sizes);
  const span = Math.max(0, ...sizes) - low || 1;
  const row = (size, at) =>
    shape(
      "g",
      { transform: `translate(0 ${at * BAR_ROW})` },
      shape("title", {}, reading(chart, at)),
      // An inner picture clips a long name before it reaches the figure.
      shape("svg", { width: "62%", height: BAR_ROW - BAR - 4 }, shape("text.name", { y: 15 }, chart.labels[at])),
      shape("text.amount", { x: "100%", y: 15 }, values[at]),
      shape("rect.track", { y: BAR_ROW - BAR - 4, width: "100%", height: BAR, rx: 2 }),
      shape(`rect.mark.tone0.${size < 0 ? "negative" : ""}`, { x: percent((Math.min(size, 0) - low) / span), y: BAR_ROW - BAR - 4, width: percent(Math.abs(size) / span), height: BAR, rx: 2 }),
    );
  return shape("svg.bars", { height: sizes.length * BAR_ROW }, sizes.map(row));
}

export function drawChart(chart) {
  const picture = chart.kind === "bars" ? bars(chart) : columns(chart);
  picture.setAttribute("role", "img");
  picture.setAttribute("aria-label", spoken(chart));
  const key = ({ name, is_line }, tone) => el(`span.key.${is_line ? "trend" : `tone${tone}`}`, name);
  return el("figure.chart", el("figcaption", el("b", `${chart.title}, in ${chart.currency}`), chart.series.length > 1 && el("span.legend", chart.series.map(key))), picture);
}
