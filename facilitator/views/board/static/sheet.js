// The sheet that slides over the page: the menu, a button's choices, or a blank to fill in.
// Each level is a function that finds its button in the latest prompt, so an open sheet never offers what has passed.

import { $, all, html, label, setText } from "./dom.js";
import { button, hold, ready, tap } from "./taps.js";

const SETTLE_MS = 600;

const sheet = $("#sheet");
let levels = [];
let drawn = "";

/** Do what a button offers. `find` gives it as it now stands. */
export function choose(find) {
  const offer = find();
  if (offer.choices?.length || offer.blank) return openSheet(find);
  close();
  return offer.action ? offer.action() : tap(offer.key);
}

export function openSheet(find) {
  levels = [...(sheet.open ? levels : []), find];
  if (!sheet.open) sheet.showModal();
  drawn = "";
  refreshSheet();
}

export function refreshSheet() {
  if (!sheet.open) return;
  while (levels.length && !levels.at(-1)()) levels.pop();
  if (!levels.length) return close();
  const find = levels.at(-1);
  const offer = find();
  if (JSON.stringify(offer) === drawn) return;
  drawn = JSON.stringify(offer);

  const focused = document.activeElement.textContent;
  setText($("#sheet-title"), offer.label);
  $("#sheet-back").hidden = levels.length < 2;
  $("#choices").replaceChildren(...(offer.sections ? offer.choices.map((each) => section(within(find, each))) : [group(find)]));
  $("#blank").hidden = !offer.blank;
  setText($("#blank span"), offer.blank ?? "");
  setText($("#objection"), "");
  Object.assign($("#filling"), { value: "", inputMode: offer.numeric ? "numeric" : "text" });
  hold(all("#sheet button"), SETTLE_MS);
  (offer.blank ? $("#filling") : (all("#choices button").find((each) => each.textContent === focused) ?? $("#choices"))).focus();
}

const within = (find, offer) => () => find()?.choices?.find((each) => each.label === offer.label);
const section = (find) => html("section", {}, html("h3", {}, label(find().label)), group(find));

function group(find) {
  const choice = (offer) => Object.assign(button(offer, "quiet", () => choose(within(find, offer))), { disabled: Boolean(offer.taken) });
  return html("div", { class: "group" }, ...find().choices.map(choice));
}

function close() {
  if (!sheet.open) return;
  sheet.close();
  hold(all("#controls button, header button"), SETTLE_MS);
}

function back() {
  levels.pop();
  refreshSheet();
}

$("#sheet-back").onclick = (event) => ready($("#sheet-back"), event) && back();
sheet.onclick = (event) => {
  if ([sheet, $("#sheet-close")].includes(event.target) && ready($("#sheet-close"), event)) close();
};

$("#blank").onsubmit = async (event) => {
  event.preventDefault();
  const [offer, typed] = [levels.at(-1)(), $("#filling").value.trim()];
  // It stays open until the game has taken it, so that a reason can be read and the typing mended.
  if (typed && (await tap(offer.key, typed))) close();
};
