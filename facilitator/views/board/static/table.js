// What is on show in every phase: the round, and the players with their stacks.

import { $, amount, colour, emblem, html, setChildren, setText } from "./dom.js";

const PHONE = { label: "On a phone", icon: "M8 1h8a3 3 0 0 1 3 3v16a3 3 0 0 1-3 3H8a3 3 0 0 1-3-3V4a3 3 0 0 1 3-3zM7.5 4v14h9V4z" };

export function showHeading({ game, title, round, rounds, winners }) {
  const progress = round && !winners.length ? `Round ${round} of ${rounds}` : "";
  const headline = winners.length ? "Final scores" : title || progress || game || "Facilitator";
  setText($("#title"), headline);
  setText($("#game"), [game, progress].filter((each) => each && each !== headline).join(" · "));
  document.title = game ? `${game} · Facilitator` : "Facilitator";

  $("#rounds").hidden = !progress;
  $("#rounds").setAttribute("aria-label", progress);
  const pip = (_, index) => html("i", { class: index + 1 < round ? "played" : index + 1 === round ? "playing" : "" });
  setChildren($("#rounds"), Array.from({ length: rounds ?? 0 }, pip));
}

export function showSeats(tableau, phones) {
  const most = Math.max(1, ...tableau.seats.map((seat) => seat.score));
  $("#seats").classList.toggle("crowded", tableau.seats.length > 5);
  setChildren($("#seats"), tableau.seats.map((seat) => place(seat, phones.includes(seat.name), most, tableau)));
}

function place(seat, onPhone, most, { seats, floor, unit, winners }) {
  const playing = seat.away ? "Away" : seat.out ? "Out" : seat.name === floor ? "Talking" : "";
  const standing = winners.includes(seat.name) ? "Winner" : winners.length ? "" : playing;
  return html(
    "li",
    { class: standing.toLowerCase(), "--colour": colour(seats, seat.name), "--share": seat.score / most },
    html("bdi", { class: seat.name.length > 9 ? "name long" : "name" }, seat.name),
    onPhone && html("span", { class: "phone" }, ...emblem(PHONE)),
    unit && html("span", { class: "score" }, amount(seat.score, unit), unit.word && html("small", {}, ` ${unit.word}${seat.score === 1 ? "" : "s"}`)),
    standing && html("b", { class: "standing" }, standing),
    seat.badge && html("b", { class: "badge" }, seat.badge),
    seat.counter && html("span", { class: `counter ${seat.counter.tone}` }, ...emblem(seat.counter), seat.counter.text),
    unit && html("i", { class: "stack" }),
  );
}
