// Buttons and inputs.
/** @import { Value } from "./messages.d.ts" */
/** @import { Attributes, Child } from "./page.d.ts" */
import { h } from "./dom.js";

/** For the button that leads on: N presses it, and so does Enter on the felt. */
export const ONWARD = { class: "primary", key: "N", "data-starts": "" };

/**
 * With a `key`, that letter presses it. The second click of a double one does nothing.
 * @param {Child} label
 * @param {() => unknown} press
 * @param {Attributes & { key?: string }} facts
 */
export function button(label, press, { key, ...attributes } = {}) {
  const facts = { type: "button", "aria-keyshortcuts": key, ...attributes };
  const element = h("button", facts, label, key && h("kbd", { "aria-hidden": "true" }, key));
  element.addEventListener("click", (event) => {
    if (event.detail < 2 || attributes["data-repeats"]) press();
  });
  return element;
}

/** @param {() => unknown} close */
export const closeButton = (close) => button("✕", close, { class: "close", "aria-label": "Close" });

/** @type {(label: string, input: Element) => HTMLElement} */
export const field = (label, input) => h("label", { class: "field" }, h("span", {}, label), input);

/**
 * @param {(string | [label: string, value: Value])[]} options a string is label and value alike
 * @param {Value} chosen
 * @param {Attributes & { onChoose?: (value: string) => unknown }} facts
 */
export function choiceOf(options, chosen, { onChoose, ...attributes } = {}) {
  const items = options.map((option) => {
    const [label, value] = typeof option === "string" ? [option, option] : option;
    return h("option", { value, selected: value === chosen && "" }, label);
  });
  const select = h("select", attributes, items);
  select.onchange = () => onChoose?.(select.value);
  return select;
}

/** @type {(value: Value, attributes: Attributes) => HTMLInputElement} */
export function inputOf(value, attributes) {
  const state = typeof value === "boolean" ? { type: "checkbox", checked: value && "" } : { value };
  return h("input", { ...attributes, ...state });
}

/** @param {HTMLInputElement | HTMLSelectElement} input */
export const entered = (input) => (input.type === "checkbox" ? input.checked : input.value);
