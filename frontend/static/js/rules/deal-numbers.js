// The offline page's copy of `games/rules/deal_numbers.py`.

export const LAST_DEAL = 2 ** 33 - 1;

const SEPARATORS = /[,.'’ \u00a0\u2009\u202f]/g;
const GROUPED_DIGITS = new RegExp(`^[1-9]\\d{0,2}(?:${SEPARATORS.source}\\d{3})+$`);

/** @typedef {"digits" | "separators" | "grouping" | "range"} DealFault */

/**
 * Reads a deal number as people type it: `11982`, `#11,982`, `11.982` or `11 982`.
 * @param {string} text
 * @returns {{ deal: number } | { fault: DealFault }}
 */
export function parseDealNumber(text) {
  const typed = text.trim().replace(/^#\s*/, "");
  const digits = typed.replace(SEPARATORS, "");
  const marks = new Set(typed.match(SEPARATORS)?.map((mark) => mark.trim()));
  if (!/^-?\d+$/.test(digits)) return { fault: "digits" };
  if (marks.size > 1) return { fault: "separators" };
  if (marks.size && !GROUPED_DIGITS.test(typed)) return { fault: "grouping" };
  const deal = Number(digits);
  return deal >= 1 && deal <= LAST_DEAL ? { deal } : { fault: "range" };
}
