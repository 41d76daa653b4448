import { gettext, interpolate } from "../i18n.js";
import { timeLeftText } from "../race/time-left.js";

const TICK_MS = 500;
// Unlike `performance.now`, this goes on counting while a phone is asleep.
const loadedAt = Date.now();

function tick() {
  for (const time of document.querySelectorAll("time[data-left-ms]")) {
    const leftMs = Number(time.getAttribute("data-left-ms")) - (Date.now() - loadedAt);
    time.textContent =
      leftMs > 0
        ? interpolate(gettext("starts in %(time)s"), { time: timeLeftText(leftMs) })
        : gettext("has started");
  }
}

tick();
setInterval(tick, TICK_MS);
