import { embedded } from "../dom.js";
import { GameView } from "../game/game-view.js";
import { connectStartButton } from "../game/start.js";

const view = new GameView();
const initialState = embedded("opening");

if (initialState) view.open(initialState);
else connectStartButton((dealt) => view.open(dealt));
// WebKit reports no error of a module that has a top-level `await`.
if (document.getElementById("solo-choices"))
  import("../game/solo-choices.js").then((solo) =>
    solo.connectSoloChoices(view.preview.bind(view)),
  );
