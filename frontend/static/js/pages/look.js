/** @import { Table } from "../table/table.js" */
import { setting } from "./settings.js";

/** @type {Record<string, number>} */
const GLIDE_MS = { off: 0, fast: 80, normal: 160, slow: 320 };

/** @param {Table} table It gets the visitor's deck and speed. */
export function applyLook(table) {
  table.glideMs = GLIDE_MS[setting("speed")] ?? 0;
  table.deck = setting("deck") === "four" ? "four" : "two";
}
