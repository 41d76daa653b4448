// What a table says is at stake. The server words it for each game, so it is saved with the table.

import { make } from "../dom.js";

/**
 * @typedef {object} Warnings
 * @property {Record<string, { text: string, strong: boolean }[]>} dialogs The paragraphs, by id.
 * @property {Record<string, string>} messages By id.
 */

const DIALOGS = ["resign-dialog", "restart-dialog"];
const MESSAGES = ["offline", "unconfirmed"];

/** @param {Element | null} element */
const textOf = (element) => element?.textContent?.trim() ?? "";

/** @returns {Warnings} */
export function readWarnings() {
  /** @param {string} id */
  const paragraphs = (id) =>
    Array.from(document.querySelectorAll(`#${id} p:not([hidden])`), (paragraph) => ({
      text: textOf(paragraph),
      strong: paragraph.querySelector("strong") !== null,
    })).filter(({ text }) => text);
  return {
    dialogs: Object.fromEntries(DIALOGS.map((id) => [id, paragraphs(id)])),
    messages: Object.fromEntries(MESSAGES.map((id) => [id, textOf(document.getElementById(id))])),
  };
}

/** @param {Warnings} warnings */
export function showWarnings({ dialogs, messages }) {
  for (const [id, paragraphs] of Object.entries(dialogs)) {
    if (paragraphs.length === 0) continue;
    for (const general of document.querySelectorAll(`#${id} p`)) general.remove();
    const saved = paragraphs.map(({ text, strong }) =>
      make("p", {}, strong ? make("strong", {}, text) : text),
    );
    document.querySelector(`#${id} h2`)?.after(...saved);
  }
  for (const [id, text] of Object.entries(messages)) {
    document.getElementById(id)?.replaceChildren(text);
  }
}
