// Keeps the page in step with the game. Each message holds the topics that have changed, whole.

import { stayAwake } from "./awake.js";
import { showClock } from "./clock.js";
import { showPrompt } from "./controls.js";
import { $, all, fit, setText } from "./dom.js";
import { showGuest } from "./guest.js";
import { showRecap } from "./recap.js";
import { showSlip } from "./slip.js";
import { clearCall, fitStage, showCall, showStage } from "./stage.js";
import { showHeading, showSeats } from "./table.js";
import { guest, send } from "./taps.js";

const SILENT_MS = 12000; // The server sends at least every 5 s. A phone that slept may hold a dead stream.
const RETRY_MS = 1500;
const BEAT_MS = 4000;
const READABLE = 0.78; // Names and buttons shrink no further. They take room from the stage instead.
const NOTHING_YET = {
  tableau: { seats: [], cards: [], checklist: { items: [] }, tags: [], history: [], winners: [], recap: [], awards: [], evening: [], league: [] },
  prompt: { id: "", text: "", answers: [], commands: [], calls: [], menu: [], free: false },
  clock: { left: 0, total: 0, running: false },
  said: [],
  unread: [],
  heard: { text: "" },
};

let state = NOTHING_YET;
let stream;
let retry;
let beaten = 0;
let invitedIn = 0;

function connect() {
  stream?.close();
  stream = new EventSource(`events?guest=${guest}`);
  reconnectIn(SILENT_MS);
  stream.onmessage = (message) => {
    reconnectIn(SILENT_MS);
    update(JSON.parse(message.data));
    // Sent from here and not by a timer, so that it shows that the page is still reading.
    if (Date.now() - beaten < BEAT_MS || state.ended) return;
    beaten = Date.now();
    send("beat").catch(() => {});
  };
  // A game that has stopped may be resumed, or another begun, so the page never gives up.
  stream.onerror = async () => {
    stream.close();
    reconnectIn(RETRY_MS);
    if (!state.lost) update({ lost: true });
    const answer = await fetch("./", { method: "HEAD" }).catch(() => null);
    if (answer?.status === 403 && state.lost && !state.expired) update({ expired: true });
  };
}

function reconnectIn(milliseconds) {
  clearTimeout(retry);
  retry = setTimeout(connect, milliseconds);
}

function update(news) {
  if (!Object.keys(news).length) return;
  state = { ...(news.fresh ? NOTHING_YET : state), ...news };
  const gone = Boolean(state.ended || state.lost);
  showLevel(gone ? null : state.level);
  if (news.call && !news.fresh) showCall(news.call);
  else if (news.heard) clearCall(); // The table has moved on.
  if (news.clock || news.tableau || news.fresh || gone) {
    showClock({ ...state.clock, running: state.clock.running && !gone }, state.tableau.paused);
  }
  if (Object.keys(news).every((topic) => topic === "level")) return;

  setText($("#condition"), condition(state));
  setText($("#said"), state.said.findLast((line) => line !== state.prompt.text) ?? "");
  setText($("#heard"), state.heard.text);
  if (news.invitation) invitedIn = news.fresh ? 1 : state.tableau.round;
  showInvitation(gone ? {} : state);
  showPrompt(gone ? NOTHING_YET.prompt : state.prompt, (!gone && state.own?.kit.buttons) || []);
  showSlip(gone ? null : state.own?.kit.slip, state.prompt.aside);
  showGuest(gone ? null : state.own, state.tableau);
  showRecap(state.tableau);
  showHeading(state.tableau);
  showSeats(state.tableau, state.own?.phones ?? []);
  showStage(state);
  layOut();
  stayAwake(!gone && state.tableau.seats.length > 0);
}

function condition({ tableau, ended, lost, expired }) {
  if (expired) return "Scan the new game's code";
  if (tableau.winners.length) return "";
  if (ended) return "The game has stopped";
  if (lost) return "Reconnecting…";
  return tableau.paused ? "Paused" : "";
}

function layOut() {
  all("#captions p, #notes").forEach((each) => fit(each));
  $("#controls").classList.remove("tall");
  $("#controls").classList.toggle("tall", !fit($("#controls"), [], READABLE));
  $("#seats").classList.remove("tight");
  $("#seats").classList.toggle("tight", !fit($("#seats"), all("#seats li, #seats .name"), READABLE));
  fitStage(state.tableau);
}

function showLevel(level) {
  $("#microphone").hidden = !level;
  if (!level) return;
  $("#microphone").classList.toggle("speech", level.speech);
  all("#microphone i").forEach((bar, index) => bar.classList.toggle("lit", level.decibels > -62 + 8 * index));
}

/** The code stays in sight until everyone has a phone, or the round in which it was offered is over. */
function showInvitation({ invitation, own, tableau }) {
  const wanted = invitation && !own?.player && !(own && tableau.seats.every(({ name }) => own.phones.includes(name)));
  $("#invite").hidden = !invitation;
  $("#lobby .invitation").hidden = !wanted || tableau.round > invitedIn;
  $("#around .invitation").hidden = $("#lobby .invitation").hidden || !tableau.cards.length;
  if (!invitation || $("#address").textContent === invitation.url) return;
  setText($("#address"), invitation.url);
  all(".invitation img").forEach((image) => (image.src = invitation.image));
}

$("#invite").onclick = () => $("#invitation").showModal();
$("#invitation button").onclick = () => $("#invitation").close();
addEventListener("resize", layOut);
// A phone that wakes has a dead stream, and should not have to wait to find that out.
document.addEventListener("visibilitychange", () => document.hidden || connect());
addEventListener("online", connect);
connect();
