/** @import { Step } from "../rules/game.js" */
/** @import { Variant } from "../rules/variants.js" */
/** @import { PlayerActions } from "../table/move-input.js" */
import { element, isTyping, typedElement } from "../dom.js";
import { applyAppearance, SETTINGS, saveSetting, setting } from "../settings.js";
import { Announcer } from "../table/announcer.js";
import { Callout } from "../table/callout.js";
import { KeyboardInput } from "../table/keyboard.js";
import { MoveInput } from "../table/move-input.js";
import { PointerInput } from "../table/pointer.js";
import { Sounds } from "../table/sounds.js";
import { Table } from "../table/table.js";
import { findVariant } from "../variants.js";
import { showVariantHelp } from "./variant-help.js";

/** A page's table with its inputs, sounds and announcements, set up from the visitor's settings. */
export class TableView {
  table = new Table(element("table"), findVariant(element("table").dataset.variant || undefined));
  callout = new Callout(this.table, element("notice"));
  announcer = new Announcer(element("game"));
  sounds = new Sounds();
  #input;
  #pointer;

  /** @param {PlayerActions | null} actions Null for a spectator. */
  constructor(actions) {
    const input = actions && new MoveInput(this.table, actions, this.announcer);
    this.#input = input;
    this.#pointer = new PointerInput(this.table, input);
    if (input) new KeyboardInput(this.table, input, this.announcer);
    this.#connectSettings();
    connectDialogs();
    const strict = element("game").classList.contains("strict");
    showVariantHelp(this.table.board.variant, { strict });
  }

  /**
   * @param {Variant} variant
   * @param {{ strict?: boolean, difficulty?: string | null }} [game]
   */
  setVariant(variant, game) {
    this.table.variant = variant;
    showVariantHelp(variant, game);
  }

  /** @param {Step[]} steps */
  announce(steps) {
    if (!this.#input?.actions.mayPlay()) this.#input?.select(null);
    this.announcer.announce(steps);
    this.sounds.play(steps);
  }

  #connectSettings() {
    const form = typedElement("settings", HTMLFormElement);
    for (const name of SETTINGS) {
      for (const input of form.querySelectorAll(`input[name=${name}]`)) {
        if (!(input instanceof HTMLInputElement)) continue;
        input.checked = input.value === setting(name);
        input.addEventListener("change", () => {
          saveSetting(name, input.checked ? input.value : "false");
          this.#applySettings();
        });
      }
    }
    this.#applySettings();
  }

  #applySettings() {
    applyAppearance(this.table);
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
