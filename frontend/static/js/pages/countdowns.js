import { gettext, interpolate } from "../i18n.js";
import { timeLeftText } from "../race/time-left.js";

const TICK_MS = 500;
// In a list, "starts in 12:30" would read as a time of day.
const CLOCK_MS = 2 * 60 * 1000;
// Unlike `performance.now`, this goes on counting while a phone is asleep.
const loadedAt = Date.now();

function tick() {
  for (const time of document.querySelectorAll("time[data-left-ms]")) {
    const leftMs = Number(time.getAttribute("data-left-ms")) - (Date.now() - loadedAt);
    time.textContent =
      leftMs > 0
        ? interpolate(gettext("starts in %(time)s"), { time: timeLeftText(leftMs, CLOCK_MS) })
        : gettext("has started");
  }
}

tick();
setInterval(tick, TICK_MS);
