// The open question and its buttons. Each tap quotes the prompt that it was drawn for.

import { $, all, html, setText } from "./dom.js";

// A finger already on its way down, or the second half of a double tap, was meant for the buttons before.
const SETTLE_MS = 350;
const REFUSAL_MS = 3000;

let prompt = { id: null };
let settling;
let clearing;

export function showPrompt(next) {
  if (JSON.stringify(next) === JSON.stringify(prompt)) return;
  const focused = document.activeElement;
  const hadFocus = focused.matches("#controls *, #commands *");
  if (next.text !== prompt.text || !next.free) $("#words").value = "";
  prompt = next;

  setText($("#question"), prompt.text);
  $("#answers").replaceChildren(...prompt.answers.map((each) => button(each, "")));
  $("#commands").replaceChildren(...prompt.commands.map((each) => button(each, "quiet")));
  $("#free").hidden = !prompt.free;
  settle();

  if (hadFocus && !buttons().includes(focused)) {
    (buttons().find((each) => each.textContent === focused.textContent) ?? $("#controls")).focus({ preventScroll: true });
  }
}

function button({ label, words }, kind) {
  const element = html("button", { class: kind }, label);
  element.onclick = () => tap(element, words);
  return element;
}

const buttons = () => all("#controls :is(button, input), #commands button").filter((each) => each.offsetParent);

function settle() {
  const mark = (busy) => all("#controls button, #commands button").forEach((each) => each.setAttribute("aria-disabled", busy));
  mark(true);
  clearTimeout(settling);
  settling = setTimeout(() => mark(false), SETTLE_MS);
}

async function tap(element, words) {
  if (element.getAttribute("aria-disabled") === "true") return;
  settle();
  try {
    const response = await fetch("tap", { method: "POST", body: JSON.stringify({ prompt: prompt.id, words }) });
    refuse(response.ok ? "" : await response.text());
    if (response.ok && words === $("#words").value.trim()) $("#words").value = "";
  } catch {
    refuse("The game did not get that. Try again.");
  }
}

function refuse(reason) {
  setText($("#refusal"), reason);
  clearTimeout(clearing);
  clearing = setTimeout(() => setText($("#refusal"), ""), REFUSAL_MS);
}

$("#free").onsubmit = (event) => {
  event.preventDefault();
  const words = $("#words").value.trim();
  if (words) tap($("#free button"), words);
};

// Arrows as well as Tab, since a TV's remote has nothing else.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault(); // A held key would answer question after question.
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step || event.target.value || event.altKey || event.metaKey || $("#invitation").open) return;
  const order = [...buttons().filter((each) => each.closest("#controls")), ...all("header button:not([hidden])")];
  const at = order.indexOf(document.activeElement);
  order.at(at < 0 ? 0 : (at + step) % order.length)?.focus();
  event.preventDefault();
});
