// Buttons, and sending what they mean. No tap may land on a button that was not there when the finger set off.

import { $, all, html, setText, unseen } from "./dom.js";

const DOUBLE_TAP_MS = 650;
const SETTLE_MS = 700; // Someone else may have answered first, by voice or on another phone.
const OWN_NEWS_MS = 1500;
const MISSED_MS = 1200;
const REFUSAL_MS = 5000;

const heldUntil = new WeakMap();
let lastTap = { at: -Infinity };
let ticket = "";
let missedUntil = 0;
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

/** Each tap quotes the prompt that is on show. Gives how long new buttons rest: a page expects what its own tap led to. */
export function quote(id) {
  const expected = lastTap.ticket === ticket && performance.now() - lastTap.at < OWN_NEWS_MS;
  ticket = id;
  return expected ? 0 : SETTLE_MS;
}

export function button({ label, detail, choices, lead = "" }, kind, action) {
  const words = html("span", {}, lead && unseen(lead), label.slice(lead.length));
  const element = html("button", { class: kind }, words, detail && " ", detail && html("small", {}, detail));
  if (choices?.length) element.setAttribute("aria-haspopup", "dialog");
  element.onclick = (event) => ready(element, event) && action();
  return element;
}

/** By when the finger came down, however late a busy phone gets round to it. */
export function ready(element, event) {
  if (!(event.timeStamp < heldUntil.get(element))) return true;
  if (element.matches("#answers *")) missed(`Too quick: “${element.textContent}” was not counted.`);
  return false;
}

/** Whoever is tapping out a run of answers must stop, or the next would go to the player who was just missed. */
function missed(reason) {
  refuse(reason);
  missedUntil = performance.now() + MISSED_MS;
  hold(all("#answers button"), 0);
}

export function hold(elements, milliseconds) {
  for (const element of elements) {
    const until = Math.max(performance.now() + milliseconds, lastTap.at + DOUBLE_TAP_MS, missedUntil, heldUntil.get(element) ?? 0);
    heldUntil.set(element, until);
    element.setAttribute("aria-disabled", true);
    const release = () => heldUntil.get(element) === until && element.removeAttribute("aria-disabled");
    setTimeout(release, until - performance.now() + 5);
  }
}

export function tap(key, typed = "") {
  lastTap = { at: performance.now(), ticket };
  hold(all("#controls button, header button"), 0);
  return post("tap", { prompt: ticket, key, typed });
}

export const send = (route, body) => fetch(route, { method: "POST", body: JSON.stringify({ ...body, guest }) });

export async function post(route, body) {
  const response = await send(route, body).catch(() => null);
  if (!response?.ok) missed(response ? await response.text() : "The game did not get that. Try again.");
  return Boolean(response?.ok);
}

function refuse(reason) {
  // What lies under an open sheet can be neither seen nor heard.
  if ($("#sheet").open) return setText($("#objection"), reason);
  setText($("#refusal"), reason);
  clearTimeout(clearing);
  clearing = setTimeout(() => setText($("#refusal"), ""), REFUSAL_MS);
}
