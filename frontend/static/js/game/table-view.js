/** @import { Step } from "../rules/game.js" */
/** @import { Variant } from "../rules/variants.js" */
/** @import { Deck, Faces } from "../table/faces.js" */
/** @import { PlayerActions } from "../table/move-input.js" */
import { element, isTyping, typedElement } from "../dom.js";
import { applyAppearance, SETTINGS, saveSetting, setting } from "../settings.js";
import { Announcer } from "../table/announcer.js";
import { Callout } from "../table/callout.js";
import { cardElement, paintFace } from "../table/faces.js";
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
    document
      .getElementById("hide-running")
      ?.addEventListener("click", () => element("running").remove());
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
          drawSamples();
        });
      }
    }
    form.addEventListener("focusin", drawSamples, { once: true });
    this.#applySettings();
  }

  #applySettings() {
    applyAppearance(this.table);
    this.#pointer.tapMoves = setting("tap") === "move";
    this.sounds.on = setting("sound") === "true";
  }
}

/** Each choice of faces or suits in the settings shows cards as they would be with it. */
function drawSamples() {
  for (const sample of element("settings").querySelectorAll("[data-sample]")) {
    if (!(sample instanceof HTMLElement)) continue;
    const { sample: cards = "", faces = setting("faces"), deck = setting("deck") } = sample.dataset;
    sample.classList.toggle("large-print", faces === "large");
    sample.replaceChildren(
      ...cards.split(" ").map((card) => {
        const drawn = cardElement(card);
        paintFace(drawn, card, /** @type {Deck} */ (deck), /** @type {Faces} */ (faces), true);
        delete drawn.dataset.card;
        return drawn;
      }),
    );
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
