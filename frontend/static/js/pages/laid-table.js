/** @import { Step } from "../rules/game.js" */
/** @import { Seat } from "../table/hand.js" */
import { element, isTyping, typedElement } from "../dom.js";
import { Callout } from "../table/callout.js";
import { Hand } from "../table/hand.js";
import { KeyboardInput } from "../table/keyboard.js";
import { PointerInput } from "../table/pointer.js";
import { Sounds } from "../table/sounds.js";
import { Table } from "../table/table.js";
import { Voice } from "../table/voice.js";
import { applyLook } from "./look.js";
import { choose, SETTINGS, setting } from "./settings.js";

/** A page's table with all that goes with it, set up as the visitor likes it. */
export class LaidTable {
  table = new Table(element("table"));
  callout = new Callout(this.table, element("notice"));
  voice = new Voice(element("game"));
  sounds = new Sounds();
  #hand;
  #pointer;

  /** @param {Seat | null} seat None for someone who only looks on. */
  constructor(seat) {
    const hand = seat && new Hand(this.table, seat, this.voice);
    this.#hand = hand;
    this.#pointer = new PointerInput(this.table, hand);
    if (hand) new KeyboardInput(this.table, hand, this.voice);
    this.#connectSettings();
    connectDialogs();
  }

  /** @param {Step[]} steps */
  tell(steps) {
    if (!this.#hand?.seat.mayPlay()) this.#hand?.select(null);
    this.voice.tell(steps);
    this.sounds.play(steps);
  }

  #connectSettings() {
    const form = typedElement("settings", HTMLFormElement);
    for (const name of SETTINGS) {
      for (const input of form.querySelectorAll(`input[name=${name}]`)) {
        if (!(input instanceof HTMLInputElement)) continue;
        input.checked = input.value === setting(name);
        input.addEventListener("change", () => {
          choose(name, input.checked ? input.value : "false");
          this.#applySettings();
        });
      }
    }
    this.#applySettings();
  }

  #applySettings() {
    applyLook(this.table);
    this.#pointer.tapMoves = setting("tap") === "move";
    this.sounds.on = setting("sound") === "true";
  }
}

function connectDialogs() {
  for (const button of document.querySelectorAll("[data-opens]")) {
    const dialog = typedElement(button.getAttribute("data-opens") ?? "", HTMLDialogElement);
    button.addEventListener("click", () => dialog.showModal());
  }
  addEventListener("keydown", (event) => {
    if (event.key !== "?" || isTyping(event) || element("game").hidden) return;
    event.preventDefault();
    typedElement("keys-dialog", HTMLDialogElement).showModal();
  });
}
