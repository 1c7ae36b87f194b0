// The open question, and the buttons that are always in view.

import { $, all, setText } from "./dom.js";
import { choose, openSheet, refreshSheet } from "./sheet.js";
import { button, hold, quote, ready, tap } from "./taps.js";

const FEW = 3;

const drawnFor = new WeakMap();
let prompt = { id: null };

/** `own` are the buttons of this guest's kit. */
export function showPrompt(shown, own) {
  const next = { ...shown, calls: [...shown.calls, ...own] };
  if (JSON.stringify(next) === JSON.stringify(prompt)) return;
  const focused = document.activeElement;
  const hadFocus = focused.matches("#controls *, #commands *");
  const moved = next.id !== prompt.id;
  if (next.text !== prompt.text || !next.free) $("#words").value = "";
  prompt = next;
  const settling = quote(prompt.id);
  const lead = sharedOpening(prompt.answers);

  setText($("#question"), prompt.text);
  $("#free").hidden = !prompt.free;
  $("#more").hidden = !prompt.menu.length;
  setText($("#lead"), lead);
  $("#answers").classList.toggle("many", prompt.answers.length > FEW);
  setButtons($("#answers"), prompt.answers.map((each) => ({ ...each, lead })), "", settling);
  setButtons($("#calls"), prompt.calls, "quiet", settling);
  setButtons($("#commands"), prompt.commands, "quiet", settling);
  // The same answer now means something else. Pause and the like do not, and stay ready.
  if (moved) hold(all("#answers button, #free button"), settling);
  refreshSheet();

  if (hadFocus && !inView().includes(focused)) {
    const same = inView().find((each) => each.firstChild?.textContent === focused.firstChild?.textContent);
    (same ?? $("#controls")).focus({ preventScroll: true });
  }
}

/** The words that a crowd of buttons all begin with, which are then written once, to leave room for the rest. */
function sharedOpening(offered) {
  if (offered.length <= FEW) return "";
  const words = offered[0].label.split(" ");
  const openings = words.map((_, count) => `${words.slice(0, count + 1).join(" ")} `);
  return openings.findLast((opening) => offered.every(({ label }) => label.startsWith(opening))) ?? "";
}

function setButtons(holder, offered, kind, settling) {
  offered.forEach((offer, index) => {
    const present = holder.children[index];
    const meaning = JSON.stringify([offer.label, offer.key, offer.detail, offer.lead]);
    if (present && drawnFor.get(present) === meaning) return;
    const current = () => [...prompt.answers, ...prompt.calls, ...prompt.commands].find((each) => each.label === offer.label);
    const element = button(offer, kind, () => choose(current));
    drawnFor.set(element, meaning);
    hold([element], settling);
    if (present) present.replaceWith(element);
    else holder.append(element);
  });
  while (holder.children.length > offered.length) holder.lastElementChild.remove();
}

const visible = (selector) => all(selector).filter((each) => each.offsetParent);
const inView = () => [...visible("footer :is(button, input)"), ...visible("main button"), ...visible("header button")];

$("#more").onclick = (event) =>
  ready($("#more"), event) && openSheet(() => prompt.menu.length && { label: "More", choices: prompt.menu, sections: true });

$("#free").onsubmit = async (event) => {
  event.preventDefault();
  const words = $("#words").value.trim();
  if (words && ready($("#free button"), event) && (await tap("", words)) && words === $("#words").value.trim()) $("#words").value = "";
};

// Arrows as well as Tab, since a TV's remote has nothing else.
addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.repeat) event.preventDefault(); // A held key would answer question after question.
  const step = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
  if (!step || event.target.value || event.target.matches("select") || event.altKey || event.metaKey) return;
  const order = $("dialog[open]") ? visible("dialog[open] :is(button:enabled, input)") : inView();
  const at = order.indexOf(document.activeElement);
  order.at(at < 0 ? 0 : (at + step) % order.length)?.focus();
  event.preventDefault();
});
