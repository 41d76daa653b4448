import { embedded } from "../dom.js";
import { GameView } from "../game/game-view.js";
import { connectSoloChoices } from "../game/solo-choices.js";
import { connectStartButton } from "../game/start.js";

const view = new GameView();
const initialState = embedded("opening");

if (initialState) view.open(initialState);
else connectStartButton((dealt) => view.open(dealt));
if (document.getElementById("solo-choices")) connectSoloChoices(view.preview.bind(view));
