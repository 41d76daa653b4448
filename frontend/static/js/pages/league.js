import { refreshLive } from "../widgets/live-refresh.js";
import { showLocalTimes } from "../widgets/local-time.js";

const SCROLLER = ".scrolls-sideways";

// A fresh table must not jump back to its first round while someone is reading it.
let scrolled = 0;
document.addEventListener(
  "scroll",
  ({ target }) => {
    if (target instanceof Element && target.matches(SCROLLER)) scrolled = target.scrollLeft;
  },
  { capture: true },
);

refreshLive(() => {
  document.querySelector(SCROLLER)?.scrollTo(scrolled, 0);
  showLocalTimes();
});
