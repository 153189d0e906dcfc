// Where things lie on a Gin table.
/** @import { Felt } from "../../practice/page/felt.js" */
/** @import { Paper, Scene } from "../../practice/page/messages.d.ts" */
/** @import { Board, Child, Look } from "../../practice/page/page.d.ts" */
import { chip, spoken } from "../../practice/page/cards.js";
import { h } from "../../practice/page/dom.js";
import { cardGroup, ownHand } from "../../practice/page/felt.js";
import { grid } from "../../practice/page/panels.js";
import { signed } from "../../practice/page/words.js";
import { isGin, moveButtons, ownCard, source } from "./moves.js";

/** @typedef {{ melds: string[][], loose: string[], deadwood: number, laid_off?: string[] }} Open */
/** @typedef {{ known: string[], hidden: number }} Hidden */

/**
 * @typedef {object} Own what scene.py adds to a scene
 * @property {[Open, Open | Hidden]} hands
 * @property {string | null} drawn
 * @property {string[]} pile from the bottom up
 * @property {number} stock
 * @property {number} knock_limit
 * @property {number} multiplier
 * @property {number} [knocker]
 * @property {number[][]} [totals] in a drill, by seat and column
 */
/** @typedef {Scene & Own} GinScene */

const LAID_OFF = { badge: "laid off", about: "laid off", kinds: ["laid"] };
const JUST_DRAWN = { badge: "new", about: "just drawn", kinds: ["drawn"] };
/** @type {Record<number, string | undefined>} by the cards in the stock */
const LAST_DRAWS = {
  2: "No draw is left: the hand is dying",
  3: "One draw is left",
  4: "Two draws are left",
};
const TAKEN = { badge: "taken", about: "taken from the pile" };

/** @type {(hand: Open, card: (name: string, look: Look) => Element) => Child} */
function openHand({ melds, loose, laid_off = [] }, card) {
  /** @param {string} name */
  const laid = (name) => card(name, laid_off.includes(name) ? LAID_OFF : {});
  return [
    melds.map((meld) => cardGroup("meld", "Meld", meld.map(laid))),
    cardGroup("loose", "Deadwood", loose.map(laid)),
  ];
}

/** @type {(scene: GinScene, felt: Felt, seat: number) => Child} */
function plate({ hands, knocker }, felt, seat) {
  const hand = hands[seat];
  if ("hidden" in hand) return felt.plate(seat);
  return felt.plate(
    seat,
    knocker === seat && h("span", { class: "dealer" }, hand.deadwood ? "knocked" : "gin"),
    h("span", {}, "deadwood ", h("b", {}, hand.deadwood)),
  );
}

/** @type {(scene: GinScene, felt: Felt) => Child} */
function theirHand({ hands: [, hand] }, felt) {
  if ("melds" in hand)
    return openHand(hand, (name, look) => felt.card(name, { from: "seat-1", ...look }));
  const taken = hand.known.map((name) => felt.card(name, TAKEN));
  return [
    cardGroup("face-down", `${hand.hidden} cards face down`, felt.backs(1, hand.hidden, "stock")),
    cardGroup("known", "Taken from the pile", taken),
  ];
}

/** @type {(scene: GinScene, felt: Felt) => Child} */
function myHand({ hands: [hand], drawn }, felt) {
  return openHand(hand, (name, look) =>
    ownCard(felt, name, { from: "stock", ...(name === drawn && JUST_DRAWN), ...look }),
  );
}

/** @type {(cards: Element, ...words: Child[]) => Child} */
const spot = (cards, ...words) => h("div", { class: "spot" }, cards, h("span", {}, words));

/** @type {(scene: GinScene, felt: Felt) => Child} */
function piles({ stock, pile, knock_limit, multiplier }, felt) {
  const top = pile.at(-1);
  const back = felt.card(null, { key: "stock-top" });
  const lying = pile.slice(-2).map((name) => felt.card(name, { from: "seat-1" }));
  const buried = pile.slice(0, -1).reverse();
  const warning = LAST_DRAWS[stock];
  return [
    h(
      "p",
      { class: "aside left" },
      knock_limit ? ["Knock with ", h("b", {}, knock_limit), " or less"] : "Gin only",
      multiplier > 1 && [h("br"), "This hand counts double"],
      warning && h("strong", { class: "warning" }, warning),
    ),
    spot(source(felt, "stock", `The stock, ${stock} cards`, back), "Stock ", h("b", {}, stock)),
    spot(
      source(felt, "pile", `The pile, ${top ? `${spoken(top)} on top` : "empty"}`, lying),
      "Pile",
    ),
    h(
      "p",
      { class: "aside buried" },
      buried.length > 0 && [h("span", {}, "Below the top"), buried.map(chip)],
    ),
  ];
}

/** @type {Board<GinScene>} */
export const board = {
  name: "gin",
  title: "Gin Rummy",
  deal: "hand",
  stake: "points",
  opponents: ["Opponent"],
  moveButtons,
  asksTwice: (moves) => moves.some(isGin),
  unit: "point",

  draw(scene, felt) {
    const theirs = h("div", { class: "hand" }, theirHand(scene, felt));
    return {
      far: h("div", { class: "seat" }, plate(scene, felt, 1), theirs),
      centre: piles(scene, felt),
      near: [ownHand(myHand(scene, felt)), plate(scene, felt, 0)],
    };
  },

  /** @param {Paper & { totals: number[] }} paper */
  standing({ totals }, names) {
    const players = names.map((name, seat) => h("span", {}, name, h("b", {}, totals[seat])));
    return h("p", { class: "standing" }, players);
  },

  account: ({ points }) => `${signed(points)} points`,

  known({ totals: [mine, theirs] = [] }) {
    const rows = mine.map((total, at) => [at + 1, total, theirs[at]]);
    return grid(["Game", "You", "Opponent"], rows);
  },
};
