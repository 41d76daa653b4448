/** @import { GameLink } from "../net/game-link.js" */
import { element, typedElement } from "./dom.js";

/**
 * The player's buttons and keys.
 * @param {GameLink} link
 * @returns {() => void} Brings them level with the game.
 */
export function connectControls(link) {
  const undo = typedElement("undo", HTMLButtonElement);
  const restart = typedElement("restart", HTMLButtonElement);
  const autoplay = typedElement("autoplay", HTMLInputElement);
  const resignDialog = typedElement("resign-dialog", HTMLDialogElement);

  undo.addEventListener("click", () => link.act({ type: "undo" }));
  restart.addEventListener("click", () => link.act({ type: "restart" }));
  autoplay.addEventListener("change", () =>
    link.act({ type: "set_autoplay", on: autoplay.checked }),
  );
  element("resign").addEventListener("click", () => resignDialog.showModal());
  element("resign-confirm").addEventListener("click", () => link.act({ type: "resign" }));
  addEventListener("keydown", ({ key }) => {
    if (key === "z" && !resignDialog.open) undo.click();
  });
  addEventListener("beforeunload", (event) => {
    if (link.pending.length > 0 && !link.online) event.preventDefault();
  });

  return () => {
    const { game } = link;
    const playing = game?.status === "playing";
    element("controls").hidden = !playing;
    undo.disabled = !playing || !game.position.previous;
    restart.disabled = undo.disabled;
    autoplay.checked = game?.autoplay ?? true;
  };
}
