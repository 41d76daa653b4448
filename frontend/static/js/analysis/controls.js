/** @import { AnalysisView } from "./analysis-view.js" */
import { element, isTyping } from "../dom.js";
import { keyOf } from "../table/keyboard.js";
import { connectCopyButton } from "../widgets/copy-button.js";
import { boardText } from "./positions.js";

/**
 * Connects the buttons and keys that move through the lines, and those that share the position.
 * @param {AnalysisView} view
 * @param {() => string} link
 */
export function connectControls(view, link) {
  const { tree } = view;
  const start = () => view.goTo(tree.root);
  const back = () => view.goTo(tree.current.previous);
  const forward = () => view.goTo(tree.current.next);
  const buttons = {
    "to-start": start,
    "step-back": back,
    "step-forward": forward,
    "best-line": () => view.playOrPauseBestLine(),
    "delete-move": () => {
      element("actions").togglePopover(false);
      view.deleteMove();
    },
    edit: () => view.edit(),
    // It rejects if the player closes the share sheet.
    share: () => navigator.share({ title: document.title, url: link() }).catch(() => {}),
  };
  for (const [id, act] of Object.entries(buttons)) element(id).addEventListener("click", act);
  element("share").hidden = !("share" in navigator && matchMedia("(pointer: coarse)").matches);
  connectCopyButton(element("copy-link"), link);
  connectCopyButton(element("copy-text"), () => boardText(tree.current.board));

  /** @type {Record<string, () => void>} */
  const keys = {
    ArrowLeft: back,
    ArrowRight: forward,
    z: back,
    y: forward,
    Home: start,
    End: () => view.goTo(tree.last),
    i: () => view.playBestMove(),
    p: () => view.playOrPauseBestLine(),
    Delete: () => view.deleteMove(),
  };
  /** @param {KeyboardEvent} event */
  const press = (event) => {
    const key = keyOf(event);
    if (view.editing || event.ctrlKey || event.metaKey || event.altKey || isTyping(event)) return;
    // The table would take Escape from the open menu.
    if (key === "Escape" && element("actions").matches(":popover-open")) event.stopPropagation();
    const movesCursor = key.startsWith("Arrow") && element("table").matches(".keyed:focus");
    if (!keys[key] || movesCursor) return;
    event.preventDefault();
    event.stopPropagation();
    if (!event.repeat || key !== "Delete") keys[key]();
  };
  // In the capture phase, because the table listens for the arrows too.
  addEventListener("keydown", press, { capture: true });
}
