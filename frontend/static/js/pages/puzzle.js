import { PuzzleView } from "../puzzles/puzzle-view.js";

const view = new PuzzleView();

// A browser may prerender a link before it is clicked, and that must not start a try.
if ("prerendering" in document && document.prerendering) {
  document.addEventListener("prerenderingchange", () => view.start());
} else view.start();
