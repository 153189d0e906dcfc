// Building elements. Strings become text nodes, so nothing is ever read as markup.

function filled(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name.startsWith("--")) element.style.setProperty(name, value);
    else if (name === "class") element.setAttribute(name, [value].flat().filter(Boolean).join(" "));
    else if (value !== false && value != null) element.setAttribute(name, value);
  }
  return fill(element, children);
}

export function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((each) => each || each === 0));
  return element;
}

export function h(tag, attributes = {}, ...children) {
  return filled(document.createElement(tag), attributes, children);
}

export function svg(tag, attributes = {}, ...children) {
  return filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/** With a `key`, that letter presses it. The second click of a double one does nothing. */
export function button(label, press, { key, ...attributes } = {}) {
  const onclick = (event) => (event.detail < 2 || attributes["data-repeats"]) && press(event);
  return h(
    "button",
    { type: "button", "aria-keyshortcuts": key, onclick, ...attributes },
    label,
    key && h("kbd", { "aria-hidden": "true" }, key),
  );
}

export const pause = (seconds) => new Promise((resume) => setTimeout(resume, seconds * 1000));
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (number, noun, ending = "s") =>
  `${number} ${noun}${number === 1 ? "" : ending}`;
export const signed = (number) => (number > 0 ? `+${number}` : `${number}`.replace("-", "−"));
