// The open question, and the buttons that are always in view.

import { $, all, setText } from "./dom.js";
import { choose, openSheet, refreshSheet } from "./sheet.js";
import { SETTLE_MS, button, hold, quote, ready, tap } from "./taps.js";

const drawnFor = new WeakMap();
let prompt = { id: null };

export function showPrompt(next) {
  if (JSON.stringify(next) === JSON.stringify(prompt)) return;
  const focused = document.activeElement;
  const hadFocus = focused.matches("#controls *, #commands *");
  const moved = next.id !== prompt.id;
  if (next.text !== prompt.text || !next.free) $("#words").value = "";
  prompt = next;
  quote(prompt.id);

  setText($("#question"), prompt.text);
  $("#free").hidden = !prompt.free;
  $("#more").hidden = !prompt.menu.length;
  setButtons($("#answers"), prompt.answers, "");
  setButtons($("#calls"), prompt.calls, "quiet");
  setButtons($("#commands"), prompt.commands, "quiet");
  // The same answer now means something else. Pause and the like do not, and stay ready.
  if (moved) hold(all("#answers button, #free button"), SETTLE_MS);
  refreshSheet();

  if (hadFocus && !inView().includes(focused)) {
    const same = inView().find((each) => each.firstChild?.textContent === focused.firstChild?.textContent);
    (same ?? $("#controls")).focus({ preventScroll: true });
  }
}

function setButtons(holder, offered, kind) {
  offered.forEach((offer, index) => {
    const present = holder.children[index];
    const meaning = JSON.stringify([offer.label, offer.key, offer.detail]);
    if (present && drawnFor.get(present) === meaning) return;
    const current = () => [...prompt.answers, ...prompt.calls, ...prompt.commands].find((each) => each.label === offer.label);
    const element = button(offer, kind, () => choose(current));
    drawnFor.set(element, meaning);
    hold([element], SETTLE_MS);
    if (present) present.replaceWith(element);
    else holder.append(element);
  });
  while (holder.children.length > offered.length) holder.lastElementChild.remove();
}

const visible = (selector) => all(selector).filter((each) => each.offsetParent);
const inView = () => [...visible("#controls :is(button, input)"), ...visible("main button"), ...visible("header button")];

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
  if (!step || event.target.value || event.altKey || event.metaKey) return;
  const order = $("dialog[open]") ? visible("dialog[open] :is(button:enabled, input)") : inView();
  const at = order.indexOf(document.activeElement);
  order.at(at < 0 ? 0 : (at + step) % order.length)?.focus();
  event.preventDefault();
});
