import { embedded } from "../dom.js";
import { GameView } from "./play/game-view.js";
import { offerStart } from "./play/start.js";

const view = new GameView();
const opening = embedded("opening");

if (opening) view.open(opening);
else offerStart((dealt) => view.open(dealt));
