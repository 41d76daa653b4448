/**
 * Translation, in Django's `djangojs` domain. The page loads Django's catalog script only for a
 * language other than English. Without it, these functions return the English text.
 *
 * `makemessages` finds only calls with a literal string, and can miss those inside a template
 * literal or after a regular expression. A test notices when it does.
 */

/**
 * @typedef {object} Catalog
 * @property {(text: string) => string} gettext
 * @property {(singular: string, plural: string, count: number) => string} ngettext
 */

const catalog = () => /** @type {{django?: Catalog}} */ (globalThis).django;

/** @param {string} text */
export const gettext = (text) => catalog()?.gettext(text) ?? text;

/** @param {string} singular @param {string} plural @param {number} count */
export const ngettext = (singular, plural, count) =>
  catalog()?.ngettext(singular, plural, count) ?? (count === 1 ? singular : plural);

/**
 * Fills in the `%(name)s` placeholders of a translated text.
 * @param {string} text @param {Record<string, string | number>} values
 */
export const interpolate = (text, values) =>
  text.replace(/%\((\w+)\)s/g, (_, name) => String(values[name]));
