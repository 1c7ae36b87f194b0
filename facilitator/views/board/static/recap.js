// The end of a game: the winner, the awards, the evening so far, and all of it as a page to keep.

import { drawChart } from "./chart.js";
import { $, all, amount, colour, html, label, setChildren, setText } from "./dom.js";

const CHART = { width: 640, height: 380, em: 18 };

const listed = (names) => new Intl.ListFormat("en-GB").format(names);
const verdict = ({ winners }) => (winners.length > 1 ? "The winners" : "The winner");
const caption = ({ unit }) => `${unit?.title ?? "Scores"} by round`;
const award = ({ title, players, reason }) => html("li", {}, label(title), html("p", {}, html("b", {}, listed(players)), reason && `: ${reason}`));
const standing = ({ name, wins, games }) =>
  html("li", {}, html("bdi", {}, name), " ", html("b", {}, String(wins)), html("small", {}, ` of ${games}`));

let result;

export function showRecap(tableau) {
  result = tableau;
  setText($("#verdict"), verdict(tableau));
  setText($("#winners"), listed(tableau.winners));
  setChildren($("#awards"), tableau.awards.map(award));
  setChildren($("#recap"), tableau.recap.map((line) => html("li", {}, line)));
  $("#scores-by-round").hidden = tableau.history.length < 2;
  setText($("#scores-by-round figcaption"), caption(tableau));
  $("#evening").hidden = !tableau.evening.length;
  setChildren($("#evening ol"), tableau.evening.map(standing));
  all(".league").forEach((panel) => (panel.hidden = !tableau.league.length));
  all(".league ol").forEach((list) => setChildren(list, tableau.league.map(standing)));
  $("#keep").hidden = !tableau.winners.length;
}

/** Made here and not by the server, which has often gone by now. It is built from nodes, so text stays text. */
function keepsake(tableau, day) {
  const { game, seats, unit, awards, recap, evening, league, history } = tableau;
  const part = (title, content) => html("section", {}, html("h2", { class: "label" }, title), content);
  const chart = html("div", { id: "chart" });
  if (history.length > 1) drawChart(chart, tableau, CHART);
  const score = (seat) =>
    html("li", { "--colour": colour(seats, seat.name) }, html("bdi", {}, seat.name), " ", html("b", {}, amount(seat.score, unit)));
  const sheets = [...document.styleSheets].filter(({ href }) => /\/(palette|recap)\.css$/.test(href));
  const style = sheets.flatMap(({ cssRules }) => [...cssRules].map(({ cssText }) => cssText)).join("\n");
  const body = html(
    "body",
    { class: "keepsake" },
    html("p", { class: "label" }, `${game} · ${day} · ${verdict(tableau)}`),
    html("h1", { id: "winners" }, listed(tableau.winners)),
    part("Final scores", html("ol", { class: "standings" }, ...[...seats].sort((a, b) => b.score - a.score).map(score))),
    history.length > 1 && part(caption(tableau), chart),
    awards.length && html("ul", { id: "awards" }, ...awards.map(award)),
    recap.length && html("ul", { id: "recap" }, ...recap.map((line) => html("li", {}, line))),
    evening.length && part("Wins tonight", html("ol", { class: "standings" }, ...evening.map(standing))),
    league.length && part("League wins", html("ol", { class: "standings" }, ...league.map(standing))),
  );
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
${html("title", {}, `${game}, ${day}`).outerHTML}
<style>${style}</style>
${body.outerHTML}
</html>
`;
}

$("#keep").onclick = () => {
  const now = new Date();
  const text = keepsake(result, now.toLocaleDateString(undefined, { dateStyle: "long" }));
  const href = URL.createObjectURL(new Blob([text], { type: "text/html" }));
  html("a", { href, download: `${result.game} ${now.toLocaleDateString("sv")}.html` }).click();
};
