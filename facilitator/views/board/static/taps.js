// Buttons, and sending what they mean. No tap may land on a button that was not there when the finger set off.

import { $, all, html, setText } from "./dom.js";

const DOUBLE_TAP_MS = 1000;
export const SETTLE_MS = 700; // Someone else may have answered first, by voice or on another phone.
const REFUSAL_MS = 3000;

const heldUntil = new WeakMap();
let lastTap = -Infinity;
let ticket = "";
let clearing;

/** Lets the server tell this browser from the others. It is made once, so a reload keeps a guest's name. */
export const guest = (() => {
  const made = [...crypto.getRandomValues(new Uint8Array(16))].map((byte) => byte.toString(16).padStart(2, "0")).join("");
  try {
    return (localStorage.guest ??= made);
  } catch {
    return made; // Storage is switched off.
  }
})();

/** Each tap quotes the prompt that is on show. */
export const quote = (id) => (ticket = id);

export function button({ label, detail, choices }, kind, action) {
  const element = html("button", { class: kind }, html("span", {}, label), detail && " ", detail && html("small", {}, detail));
  if (choices?.length) element.setAttribute("aria-haspopup", "dialog");
  element.onclick = (event) => ready(element, event) && action();
  return element;
}

/** By when the finger came down, however late a busy phone gets round to it. */
export const ready = (element, event) => !(event.timeStamp < heldUntil.get(element));

export function hold(elements, milliseconds) {
  for (const element of elements) {
    const until = Math.max(performance.now() + milliseconds, lastTap + DOUBLE_TAP_MS, heldUntil.get(element) ?? 0);
    heldUntil.set(element, until);
    element.setAttribute("aria-disabled", true);
    const release = () => heldUntil.get(element) === until && element.removeAttribute("aria-disabled");
    setTimeout(release, until - performance.now() + 5);
  }
}

export function tap(key, typed = "") {
  lastTap = performance.now();
  hold(all("#controls button, header button"), 0);
  return post("tap", { prompt: ticket, key, typed });
}

export async function post(route, body) {
  try {
    const response = await fetch(route, { method: "POST", body: JSON.stringify({ ...body, guest }) });
    refuse(response.ok ? "" : await response.text());
    return response.ok;
  } catch {
    refuse("The game did not get that. Try again.");
    return false;
  }
}

function refuse(reason) {
  setText($("#refusal"), reason);
  clearTimeout(clearing);
  clearing = setTimeout(() => setText($("#refusal"), ""), REFUSAL_MS);
}
