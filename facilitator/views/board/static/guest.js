// On a shared board, a guest says who they are, and their own hand comes to this page alone.

import { $, colour, setChildren, setText } from "./dom.js";
import { openSheet, refreshSheet } from "./sheet.js";
import { item } from "./stage.js";
import { post, ready } from "./taps.js";

const handheld = matchMedia("(max-width: 640px)");

let names = null;
let asked = false;

export function showGuest(own, { seats, floor, winners }) {
  const pick = (label, player, more) => ({ label, action: () => post("seat", { player }), ...more });
  const caveat = (name) =>
    own.taken.includes(name) ? { taken: true, detail: "on another phone" } : own.asking.includes(name) && { detail: "if the table agrees" };
  const seat = ({ name }) => pick(name, name, caveat(name));
  names = own && !winners.length && { label: "Who are you?", choices: [...seats.map(seat), pick("Just watching", "")] };
  refreshSheet();
  // Whoever has just scanned the code came to do this.
  if (names && !asked && !own.player && handheld.matches && location.pathname !== "/") openSheet(() => names);
  asked ||= Boolean(names);

  $("#guest").hidden = !names;
  setText($("#guest"), own?.claiming ? "Asking the table…" : own?.player ? `You: ${own.player}` : "Pick your name");
  $("#guest").style.setProperty("--colour", own?.player ? colour(seats, own.player) : "");
  // In their own turn the hand is on the stage.
  $("#own").hidden = !own?.kit.hand.items.length || floor === own.player;
  setText($("#own h2"), own?.kit.hand.label ?? "");
  setChildren($("#own ul"), (own?.kit.hand.items ?? []).map(item));
}

$("#guest").onclick = (event) => ready($("#guest"), event) && openSheet(() => names);
