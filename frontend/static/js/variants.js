/** @import { Variant } from "./rules/variants.js" */
import { embedded } from "./dom.js";

/** @type {{ classic: string, variants: Record<string, Variant> }} */
const { classic, variants } = embedded("variants");

/**
 * One of the variants that the server has registered.
 * @param {string} [key] Data that names no variant is about classic FreeCell.
 */
export function findVariant(key = classic) {
  const variant = variants[key];
  if (!variant) throw new Error(`The page has no variant "${key}"`);
  return variant;
}
