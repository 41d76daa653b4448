import { embedded } from "../dom.js";
import { GameView } from "../game/game-view.js";
import { connectStartButton } from "../game/start.js";

const view = new GameView();
const initialState = embedded("opening");

if (initialState) view.open(initialState);
else connectStartButton((dealt) => view.open(dealt));
if (document.getElementById("solo-choices")) {
  const { connectSoloChoices } = await import("../game/solo-choices.js");
  connectSoloChoices(view.preview.bind(view));
}
