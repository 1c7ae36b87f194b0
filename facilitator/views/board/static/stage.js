// The middle of the page: the host's words between rounds, cards to choose between, a scene, or the end.

import { drawChart } from "./chart.js";
import { $, all, colour, emblem, fit, html, label, setChildren, setText, unseen } from "./dom.js";

const CALL_MS = 2600;
const SHORT_CUE = 24; // Characters. Up to this many are set larger.

let calling;

export function showStage({ tableau, clock, said, unread, prompt }) {
  const playing = clock.total || tableau.floor || tableau.cue || tableau.checklist.items.length;
  const phase = tableau.winners.length ? "finale" : tableau.cards.length ? "cards" : playing ? "scene" : "lobby";
  for (const each of ["lobby", "cards", "scene", "finale"]) $(`#${each}`).hidden = each !== phase;
  document.body.dataset.phase = phase;
  $("#question").classList.toggle("unseen", phase === "lobby" && Boolean(said.at(-1)?.endsWith(prompt.text)));

  const lines = unread.length ? [...unread, ...said.slice(-1)] : said;
  setChildren($("#announcement"), (lines.length ? lines : ["Pull up a chair."]).map((line) => html("p", {}, line)));
  showNotes(tableau, ["cards", "scene"].includes(phase) ? unread : [], prompt);
  all(".tags").forEach((each) => setChildren(each, tableau.tags.map(tag)));
  setChildren($("#cards"), tableau.cards.map((each) => card(each, tableau)));
  showScene(tableau);
}

/** What would otherwise be gone before it was read: how the last round ended, and lines that were not spoken. */
function showNotes({ outcome, winners, cards, cue, tags }, unread, prompt) {
  const onShow = [...cards, cue, ...tags.filter(({ tone }) => tone === "twist"), prompt].map((each) => each?.text).filter(Boolean);
  const lines = unread.filter((line) => !onShow.some((text) => line.toLowerCase().includes(text.toLowerCase())));
  setText($("#outcome"), winners.length ? "" : (outcome ?? ""));
  setText($("#unread"), lines.join(" "));
  $("#notes").hidden = !$("#outcome").textContent && !lines.length;
}

export function fitStage(tableau) {
  $("#chart").replaceChildren();
  fit($("#stage"), all("#stage > :not([hidden], #call), #cards li"));
  if (tableau.history.length > 1) drawChart($("#chart"), tableau);
}

/** A ruling, flashed across the stage. What it leaves behind is in the tableau. */
export function showCall({ tone, headline, detail }) {
  $("#call").replaceChildren(html("span", { class: tone }, html("strong", {}, headline), detail));
  clearTimeout(calling);
  calling = setTimeout(clearCall, CALL_MS);
}

export const clearCall = () => $("#call").replaceChildren();

const tag = (each) => html("p", { class: each.tone }, ...emblem(each), html("b", {}, each.text));

function card({ label: mark, text, backers, won }, { seats, cards }) {
  const lost = !won && cards.some((each) => each.won);
  const backer = (name) => html("bdi", { "--colour": colour(seats, name) }, name);
  const votes = backers.length ? `${backers.length} vote${backers.length > 1 ? "s" : ""}` : "";
  return html(
    "li",
    { class: `card ${won ? "won" : lost ? "lost" : ""}` },
    html("b", { class: "mark" }, mark),
    html("span", { class: "tally label" }, won ? `★ Wins${votes && ` · ${votes}`}` : votes),
    html("p", { class: "text" }, text),
    html("p", { class: "backers" }, ...backers.map(backer)),
  );
}

/** One with no text is face down: it is on the speaker's own phone. */
export const item = ({ text, said }) =>
  html("li", { class: said ? "said" : text ? "" : "down" }, text || unseen("Face down"), said && unseen(" (said)"));

function showScene({ floor, cue, checklist }) {
  const length = Math.max(...(floor ?? "").split(/[ -]/).map((word) => word.length));
  setChildren($("#floor"), floor ? [html("bdi", { "--length": length }, floor), html("span", {}, " has the floor")] : []);
  $("#cue").hidden = !cue;
  $("#cue").classList.toggle("short", cue?.text.length <= SHORT_CUE);
  setChildren($("#cue"), cue ? [label(cue.label), html("p", { class: "text" }, cue.text)] : []);
  $("#checklist").hidden = !checklist.items.length && !checklist.note;
  $("#items").ariaLabel = checklist.label;
  setChildren($("#items"), checklist.items.map(item));
  setText($("#remark"), checklist.note ?? "");
}
