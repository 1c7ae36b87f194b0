// A guest's secret answer: chosen in ordinary form controls, which any screen reader knows, and then laid face down.

import { $, all, html, setText } from "./dom.js";
import { hold, post, ready } from "./taps.js";

const MOST_BUTTONS = 8; // A longer row is a list to pick from.
const PATIENCE_MS = 30000; // The game takes a slip once the host has finished speaking.
const SETTLE_MS = 600;

const form = $("#slip form");
let slip = null;
let drawn = "";
let sent = null;
let giveUp;
let waiting = false;

/** During an `aside`, such as a request that needs a yes, the slip waits as it is and the table's buttons are back. */
export function showSlip(next = null, aside = waiting) {
  const hidden = !next || aside;
  const blank = JSON.stringify(next && [next.about, next.rows]);
  const hadFocus = $("#slip").contains(document.activeElement);
  const fresh = blank !== drawn;
  if (fresh) {
    [drawn, sent] = [blank, null];
    $("#rows").replaceChildren(...Object.entries(next?.rows ?? {}).map(row));
    look(false);
  }
  [slip, waiting] = [next, aside];
  if (sent && String(sent) === String(slip.picks)) sent = null;
  const picks = sent ?? slip?.picks ?? [];
  const turned = form.hidden !== picks.length > 0 || (Boolean(slip) && $("#slip").hidden !== hidden);

  $("#slip").hidden = hidden;
  form.hidden = picks.length > 0;
  $("#laid").hidden = !picks.length;
  const looking = $("#look").ariaExpanded === "true";
  const headings = Object.keys(slip?.rows ?? {});
  const status = sent ? "Sending…" : looking ? picks.map((pick, place) => `${headings[place]}: ${pick}.`).join(" ") : "Face down.";
  setText($("#laid p"), status);
  setText($("#privately"), hidden ? "" : picks.length ? status : `To choose in secret: ${headings.join(", ")}.`);

  if (turned) hold(all("#slip button, #controls button"), SETTLE_MS);
  if (hadFocus && (turned || hidden)) $(hidden ? "#controls" : "#slip").focus({ preventScroll: true });
  else if (!hidden && !picks.length && (fresh || turned) && !$("dialog[open]")) $("#slip").focus({ preventScroll: true });
}

function row([heading, options], place) {
  const name = `row${place}`;
  if (options.length > MOST_BUTTONS) {
    const entry = ({ label }) => html("option", {}, label);
    const list = html("select", { name, required: "" }, html("option", { value: "" }, "Choose"), ...options.map(entry));
    return html("label", { class: "list" }, html("span", { class: "label" }, heading), list);
  }
  const choice = ({ label, text }) => {
    const input = html("input", { type: "radio", name, value: label, required: "", "aria-label": text ? `${label}: ${text}` : label });
    input.checked = options.length === 1;
    return html("label", {}, input, html("span", { "aria-hidden": true }, label));
  };
  return html("fieldset", {}, html("legend", { class: "label" }, heading), html("div", {}, ...options.map(choice)));
}

const look = (open) => ($("#look").ariaExpanded = String(open));

async function lay(picks) {
  const settle = (value) => {
    sent = value;
    showSlip(slip);
  };
  look(false);
  settle(picks);
  clearTimeout(giveUp);
  giveUp = setTimeout(() => settle(null), PATIENCE_MS);
  if (!(await post("slip", { about: slip.about, picks }))) settle(null);
}

form.onsubmit = (event) => {
  event.preventDefault();
  if (ready($("#slip form button"), event)) lay([...new FormData(form).values()]);
};
$("#take-back").onclick = (event) => ready($("#take-back"), event) && lay([]);
$("#look").onclick = (event) => {
  if (!ready($("#look"), event)) return;
  look($("#look").ariaExpanded !== "true");
  showSlip(slip);
};
