// Nobody touches a screen in a hands-free game, so it has to be held awake.

import { $ } from "./dom.js";

const video = $("#awake");
let wanted = false;
let lock = null;

export function stayAwake(on) {
  if (on === wanted) return;
  wanted = on;
  renew();
}

/** A lock is lost whenever the page is hidden. Either way may be refused until the page has been touched. */
async function renew() {
  const on = wanted && !document.hidden;
  // Plain HTTP has no wake lock, but a browser stays awake while it plays a video that has a sound track.
  if (!navigator.wakeLock) return on ? video.play().catch(() => {}) : video.pause();
  const before = lock;
  lock = on ? navigator.wakeLock.request("screen").catch(() => null) : null;
  (await before)?.release();
}

// Safari lets a screen sleep under a video that loops by itself.
video.ontimeupdate = () => video.currentTime > video.duration / 2 && (video.currentTime = 0);
video.onended = renew;
for (const event of ["visibilitychange", "click", "keydown"]) document.addEventListener(event, renew);
