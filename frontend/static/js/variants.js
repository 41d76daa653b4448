/** @import { Variant } from "./rules/variants.js" */
import { embedded } from "./dom.js";

/** @type {{ classic: string, variants: Record<string, Variant>, cell_names: string[] }} */
const { classic, variants, cell_names } = embedded("variants");

/**
 * A variant by its key. The page lists the named ones. The layouts, such as "8x2", are too many to
 * list, and follow from their keys.
 * @param {string} [key] Data that names no variant is about classic FreeCell.
 * @returns {Variant}
 */
export function findVariant(key = classic) {
  const named = variants[key];
  if (named) return named;
  const [, columns, cells] = /^(\d+)x(\d+)$/.exec(key)?.map(Number) ?? [];
  if (!columns || cells === undefined) throw new Error(`The page has no variant "${key}"`);
  const freecell = findVariant();
  return {
    ...freecell,
    key,
    name: `${freecell.name} ${columns}×${cells}`,
    columns,
    cells,
    column_places: Array.from({ length: columns }, (_, index) => String(index + 1)),
    cell_places: cell_names.slice(0, cells),
  };
}

/** @param {Variant} variant */
export const isClassic = ({ key }) => key === classic;

/**
 * The key for a variant's name as people type it, by the rules of `find_variant` in Python.
 * It may be the key of no variant.
 * @param {string} text
 */
export function keyOfVariant(text) {
  const typed = foldName(text);
  const named = Object.values(variants).find(({ key, name }) =>
    [key, name].map(foldName).includes(typed),
  );
  const [, layout = ""] = /^(?:freecell)?(\d+x\d+)$/.exec(typed) ?? [];
  return named?.key ?? (layout === "8x4" ? classic : layout);
}

/** @param {string} text */
const foldName = (text) =>
  text
    .toLowerCase()
    .replace(/[\s_'’\u00b4`–-]/g, "")
    .replaceAll("×", "x");
