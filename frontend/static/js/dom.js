/**
 * An element that the page's template must have.
 * @template {HTMLElement} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function typedElement(id, type) {
  const found = document.getElementById(id);
  if (found instanceof type) return found;
  throw new Error(`The page has no ${type.name} #${id}`);
}

/** @param {string} id */
export const element = (id) => typedElement(id, HTMLElement);

/**
 * The data that a template embedded with `json_script`, or null.
 * @param {string} id
 */
export const embedded = (id) => JSON.parse(document.getElementById(id)?.textContent ?? "null");

/**
 * Skips unchanged text, which saves a layout and keeps screen readers from repeating it.
 * @param {string} id
 * @param {string | number} text
 */
export function setText(id, text) {
  const target = element(id);
  if (target.textContent !== String(text)) target.textContent = String(text);
}

/**
 * Creates an element. Strings in the content are added as text, never as HTML.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} content
 */
export const make = (tag, attributes, ...content) =>
  fill(document.createElement(tag), attributes, content);

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} content
 */
export const makeSvg = (tag, attributes, ...content) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, content);

/**
 * Wraps work that can wait until the next frame has been painted. Calls made in the meantime are
 * merged into one. A hidden tab paints nothing, so there the work runs at once.
 * @param {() => void} work
 */
export function afterPaint(work) {
  let due = false;
  const run = () => {
    due = false;
    work();
  };
  return () => {
    if (document.hidden) run();
    else if (!due) {
      due = true;
      requestAnimationFrame(() => setTimeout(run));
    }
  };
}

/**
 * Whether a key is meant for a field or a dialog, and not for the page.
 * @param {KeyboardEvent} event
 */
export const isTyping = ({ target }) =>
  target instanceof Element &&
  target.closest("dialog[open], textarea, select, input:not([type=checkbox], [type=range])") !==
    null;

/**
 * Whether Enter or Space would activate a link or a control.
 * @param {KeyboardEvent} event
 */
export const isOnControl = ({ target }) =>
  target instanceof Element && target.matches("a, button, summary, input:not([type=range])");

/**
 * @template {Element} T
 * @param {T} made
 * @param {Record<string, string | number>} attributes
 * @param {(Node | string)[]} content
 */
function fill(made, attributes, content) {
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, String(value));
  made.append(...content);
  return made;
}
