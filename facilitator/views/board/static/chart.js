// Scores by round, a line a player. Each line has its own marker and ends in a name, so colour is not needed.

import { amount, arrival, colour, html, svg } from "./dom.js";

const MARKERS = [
  "M-1 0a1 1 0 1 0 2 0a1 1 0 1 0-2 0",
  "M-.9-.9h1.8v1.8h-1.8z",
  "M0-1.2l1.2 2.1h-2.4z",
  "M0-1.3l1.3 1.3-1.3 1.3-1.3-1.3z",
  "M0 1.2l1.2-2.1h-2.4z",
  "M-.4-1.2h.8v.8h.8v.8h-.8v.8h-.8v-.8h-.8v-.8h.8z",
  "M-1.2 0l2.1-1.2v2.4z",
  "M1.2 0l-2.1-1.2v2.4z",
];
const LONGEST_NAME = 12;

export function drawChart(holder, { history, charted, seats, unit, winners }, size = room(holder)) {
  const { width, height } = size;
  const em = Math.min(size.em, height / (1.25 * seats.length + 3), width / 26);
  const names = seats.map(({ name }) => shortened(name, seats));
  // A newcomer has no score for the rounds before they came.
  const lines = seats.map(({ name }) => history.map((scores) => (Object.hasOwn(scores, name) ? scores[name] : null)));
  const scores = lines.flat().filter((score) => score !== null);
  const ticks = scale(Math.min(...scores), Math.max(...scores));
  const stages = history.map((_, index) => (index ? (charted[index - 1] ?? String(index)) : "Start"));

  const left = em * (1 + 0.6 * amount(ticks.at(-1), unit).length);
  const right = width - em * (2.4 + 0.64 * Math.max(...names.map((name) => name.length)));
  const [top, bottom] = [em * 0.8, height - em * 2];
  const x = (index) => left + ((right - left) * index) / (history.length - 1);
  const y = (score) => bottom - ((bottom - top) * (score - ticks[0])) / (ticks.at(-1) - ticks[0]);
  const rows = spread(lines.map((line) => y(line.at(-1) ?? ticks[0])), em * 1.2, bottom);

  const grid = ticks.flatMap((tick) => [
    svg("line", { x1: left, x2: right, y1: y(tick), y2: y(tick) }),
    svg("text", { x: left - em * 0.6, y: y(tick), "text-anchor": "end" }, amount(tick, unit)),
  ]);
  const axis = stages.map((stage, index) => svg("text", { x: x(index), y: bottom + em * 1.3, "text-anchor": index ? "middle" : "end", dx: index ? 0 : em * 0.6 }, stage));
  const series = lines.map((line, seat) => {
    const marker = (across, down) => svg("path", { d: MARKERS[arrival(seats, seats[seat].name)], transform: `translate(${across} ${down}) scale(${em * 0.28})` });
    const points = line.flatMap((score, index) => (score === null ? [] : [[x(index), y(score)]]));
    return svg(
      "g",
      { class: `series ${winners.includes(seats[seat].name) ? "winner" : ""}`, "--colour": colour(seats, seats[seat].name) },
      svg("polyline", { points: points.join(" ") }),
      ...points.map((point) => marker(...point)),
      marker(right + em * 1.2, rows[seat]),
      svg("text", { x: right + em * 1.9, y: rows[seat] }, names[seat]),
    );
  });
  const picture = svg("svg", { viewBox: `0 0 ${width} ${height}`, "font-size": em, "aria-hidden": true }, ...grid, ...axis, ...series);
  holder.replaceChildren(picture, html("div", { class: "unseen" }, table(stages, seats, lines, unit)));
}

/** A name that begins as another does keeps the letters where they part. */
function shortened(name, seats) {
  const letters = [...name];
  if (letters.length <= LONGEST_NAME) return name;
  const shared = (other) => letters.findIndex((letter, place) => letter !== [...other.name][place]);
  const parts = Math.max(...seats.map((other) => (other.name !== name && other.name.startsWith(name) ? letters.length - 1 : shared(other))));
  const part = (from, length) => letters.slice(from, from + length).join("") + (from + length < letters.length ? "…" : "");
  return parts < LONGEST_NAME - 1 ? part(0, LONGEST_NAME - 1) : part(0, 4) + part(parts - 1, LONGEST_NAME - 6);
}

function room(holder) {
  const { width, height } = holder.getBoundingClientRect();
  return { width, height, em: parseFloat(getComputedStyle(holder).fontSize) };
}

/** Round numbers that span `least` to `most`. */
function scale(least, most) {
  const rough = Math.max((most - least) / 5, 1);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * [1, 2, 5, 10].find((each) => each * power >= rough);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.max(Math.ceil(most / step) - first, 1) + 1 }, (_, index) => (first + index) * step);
}

/** Move labels apart, keeping their order, so that none overlaps another or passes `limit`. */
function spread(wanted, gap, limit) {
  const order = wanted.map((_, index) => index).sort((a, b) => wanted[a] - wanted[b]);
  const placed = [];
  let above = -Infinity;
  order.forEach((index, rank) => {
    above = Math.max(wanted[index], above + gap);
    placed[index] = above = Math.min(above, limit - gap * (order.length - 1 - rank));
  });
  return placed;
}

/** The same figures for a screen reader. */
function table(stages, seats, lines, unit) {
  const heads = ["Player", ...stages].map((stage) => html("th", { scope: "col" }, stage));
  const row = (line, seat) =>
    html("tr", {}, html("th", { scope: "row" }, seats[seat].name), ...line.map((score) => html("td", {}, score === null ? "" : amount(score, unit))));
  return html("table", {}, html("tr", {}, ...heads), ...lines.map(row));
}
