// Cards fly from where they lay in one scene to where they lie in the next.
import { allOf } from "./dom.js";

/** @typedef {Map<string | undefined, DOMRect>} Places */

/** @type {KeyframeAnimationOptions} */
const FLIGHT = { duration: 380, easing: "cubic-bezier(.25, .8, .3, 1)", fill: "backwards" };

/**
 * By default, of the cards by their keys.
 * @type {(felt: Element, selector?: string, name?: string) => Places}
 */
export const placesIn = (felt, selector = ".card", name = "key") =>
  new Map(allOf(felt, selector).map((each) => [each.dataset[name], each.getBoundingClientRect()]));

/** @type {(felt: Element, before: Places) => void} */
export function fly(felt, before) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const sources = placesIn(felt, "[data-place]", "place");
  const cards = allOf(felt, ".card");
  const ends = cards.map((card) => card.getBoundingClientRect());
  cards.forEach((card, at) => {
    const [known, to] = [before.get(card.dataset.key), ends[at]];
    const from = known ?? sources.get(card.dataset.from);
    if (!from || !to.width) return;
    const x = from.x + from.width / 2 - to.x - to.width / 2;
    const y = from.y + from.height / 2 - to.y - to.height / 2;
    if (Math.hypot(x, y) < 2) return;
    const transform = `translate(${x}px, ${y}px) scale(${(known ?? to).width / to.width})`;
    const delay = before.size ? 0 : at * 14;
    card.animate([{ transform }, { transform: "none" }], { ...FLIGHT, delay });
  });
}
