// Building elements. Strings become text nodes, so nothing is ever read as markup.
/** @import { Attributes, Child } from "./page.d.ts" */

/** @type {(child: Child) => (Node | string)[]} */
function nodesOf(child) {
  if (Array.isArray(child)) return child.flatMap(nodesOf);
  if (typeof child === "number") return [String(child)];
  return child ? [child] : [];
}

/** @type {(element: Element, ...children: Child[]) => void} */
export const fill = (element, ...children) => element.replaceChildren(...nodesOf(children));

/**
 * @template {HTMLElement | SVGElement} Built
 * @param {Built} element
 * @param {Attributes} attributes
 * @param {Child} children
 */
function built(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) element.style.setProperty(name, String(value));
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (value !== false && value != null) element.setAttribute(name, String(value));
  }
  fill(element, children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function h(tag, attributes = {}, ...children) {
  return built(document.createElement(tag), attributes, children);
}

/** @type {(tag: string, attributes: Attributes, ...children: Child[]) => SVGElement} */
export const svg = (tag, attributes, ...children) =>
  built(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(within: Element, selector: string) => HTMLElement[]} */
export const allOf = (within, selector) =>
  [...within.querySelectorAll(selector)].filter((each) => each instanceof HTMLElement);

/** @type {(event: Event, selector: string) => boolean} */
export const comesFrom = ({ target }, selector) =>
  target instanceof Element && target.matches(selector);

/** The `data-key` of what has the focus. */
export const focusedKey = () => document.activeElement?.getAttribute("data-key");

/** @param {number} seconds */
export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));
