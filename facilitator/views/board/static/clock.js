// The ring. The game sends the time once a second, and the ring drains on its own in between.

import { $, setText } from "./dom.js";

const LAST_SECONDS = 10;
const LONGEST_GUESS = 1.25; // With no news for longer the game has stalled, and the ring must not run out without it.
const stepwise = matchMedia("(prefers-reduced-motion: reduce)");

let clock = {};
let since = 0;
let frame = 0;

export function showClock(next, paused) {
  if (["left", "total", "running"].some((field) => next[field] !== clock[field])) since = performance.now();
  clock = next;
  setText($("#clock-note"), paused ? "Paused" : clock.running ? "seconds" : clock.left > 0 ? "Held" : "Time");
  $("#clock").hidden = !clock.total;
  $("#clock").classList.toggle("held", !clock.running);
  cancelAnimationFrame(frame);
  draw();
}

function draw() {
  if (!clock.total) return;
  const passed = clock.running ? Math.min((performance.now() - since) / 1000, LONGEST_GUESS) : 0;
  const left = Math.max(clock.left - passed, 0);
  const seconds = Math.ceil(left);
  setText($("#seconds"), String(seconds));
  $("#clock").classList.toggle("urgent", seconds <= LAST_SECONDS);
  $("#ring").style.strokeDashoffset = (stepwise.matches ? seconds : left) / clock.total - 1;
  $("#ring").style.visibility = left ? "" : "hidden";
  if (clock.running && passed < LONGEST_GUESS) frame = requestAnimationFrame(draw);
}
