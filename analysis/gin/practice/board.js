// Where things lie on a Gin table.
import { h } from "../../practice/page/dom.js";
import { chip, spoken } from "../../practice/page/cards.js";
import { grid } from "../../practice/page/panels.js";

const cardGroup = (kind, label, cards) =>
  cards.length > 0 &&
  h("div", { class: ["group", kind], role: "group", "aria-label": label }, cards);

function openHand({ melds, loose, laid_off = [] }, card) {
  const melded = (name) =>
    card(
      name,
      laid_off.includes(name) ? { badge: "laid off", about: "laid off", kinds: ["laid"] } : {},
    );
  return [
    melds.map((meld) => cardGroup("meld", "Meld", meld.map(melded))),
    cardGroup(
      "loose",
      "Deadwood",
      loose.map((name) => card(name, {})),
    ),
  ];
}

function ginPlate(scene, felt, seat) {
  const { deadwood } = scene.hands[seat];
  return felt.plate(
    seat,
    scene.knocker === seat && h("span", { class: "dealer" }, deadwood ? "knocked" : "gin"),
    deadwood !== undefined && h("span", {}, "deadwood ", h("b", {}, deadwood)),
  );
}

function theirHand(scene, felt) {
  const hand = scene.hands[1];
  if (hand.melds)
    return openHand(hand, (name, facts) => felt.card(name, { from: "seat-1", ...facts }));
  const back = (_, at) => felt.card(null, { key: `back-${at}`, from: "stock" });
  const taken = (name) => felt.card(name, { about: "taken from the pile", badge: "taken" });
  return [
    cardGroup(
      "face-down",
      `${hand.hidden} cards face down`,
      Array.from({ length: hand.hidden }, back),
    ),
    cardGroup("known", "Taken from the pile", hand.known.map(taken)),
  ];
}

function myHand(scene, felt) {
  const own = (name, facts) => {
    const drawn = name === scene.drawn && { badge: "new", about: "just drawn", kinds: ["drawn"] };
    return felt.ownCard(name, { from: "stock", ...drawn, ...facts });
  };
  return openHand(scene.hands[0], own);
}

function piles({ stock, pile, knock_limit, multiplier }, felt) {
  const top = pile.at(-1);
  const lying = pile.slice(-2).map((name) => felt.card(name, { from: "seat-1" }));
  const spot = (source, words) => h("div", { class: "spot" }, source, h("span", {}, words));
  const buried = pile.slice(0, -1).reverse();
  return [
    h(
      "p",
      { class: "aside left" },
      knock_limit ? ["Knock with ", h("b", {}, knock_limit), " or less"] : "Gin only",
      multiplier > 1 && [h("br"), "This hand counts double"],
    ),
    spot(felt.source("stock", `The stock, ${stock} cards`, felt.card(null, { key: "stock-top" })), [
      "Stock ",
      h("b", {}, stock),
    ]),
    spot(
      felt.source("pile", top ? `The pile, ${spoken(top)} on top` : "The pile, empty", lying),
      "Pile",
    ),
    h(
      "p",
      { class: "aside buried" },
      buried.length > 0 && [h("span", {}, "Below the top"), buried.map(chip)],
    ),
  ];
}

export const board = {
  name: "gin",
  title: "Gin Rummy",
  deal: "hand",
  stake: "points",
  opponents: ["Opponent"],

  draw(scene, felt) {
    const theirs = h("div", { class: "hand" }, theirHand(scene, felt));
    const facts = { class: "hand", role: "group", "aria-label": "Your hand" };
    return {
      far: h("div", { class: "seat" }, ginPlate(scene, felt, 1), theirs),
      centre: piles(scene, felt),
      near: [h("div", facts, myHand(scene, felt)), ginPlate(scene, felt, 0)],
    };
  },

  /** Below the sheet. */
  standing: ({ totals }, names) =>
    h(
      "p",
      { class: "standing" },
      names.map((name, seat) => h("span", {}, name, h("b", {}, totals[seat]))),
    ),

  /** What else the player knew, in a drill. */
  known: ({ totals: [mine, theirs] }) =>
    grid(
      ["Game", "You", "Opponent"],
      mine.map((total, at) => [at + 1, total, theirs[at]]),
    ),
};
