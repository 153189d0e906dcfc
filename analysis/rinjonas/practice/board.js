// Where things lie on a Rinjonas table. Seat 1 is on the left, and plays after seat 0.
/** @import { Felt } from "../../practice/page/felt.js" */
/** @import { Scene } from "../../practice/page/messages.d.ts" */
/** @import { Attributes, Board, Child, Look } from "../../practice/page/page.d.ts" */
import { chip, SUITS, suitSign } from "../../practice/page/cards.js";
import { h } from "../../practice/page/dom.js";
import { cardGroup, ownHand } from "../../practice/page/felt.js";
import { grid } from "../../practice/page/panels.js";
import { capital, counted, listed, signed } from "../../practice/page/words.js";

/** @typedef {{ cards: { seat: number, card: string }[], winner: number | null }} Trick */

/**
 * @typedef {object} Player
 * @property {{ cards: string[], are_trumps: boolean }[]} suits
 * @property {number} hidden
 * @property {number} points
 * @property {number} tricks
 * @property {number} dashes
 * @property {number} earlier the points of the deals before
 * @property {number} [fines]
 */

/**
 * @typedef {object} Own what scene.py adds to a scene
 * @property {Player[]} players
 * @property {Record<string, string>} roles of the trumps that can be seen
 * @property {string} trumps
 * @property {string} left_suit
 * @property {string} turned
 * @property {number} deal
 * @property {(string | null)[]} aside
 * @property {Trick | null} trick
 * @property {(Trick & { winner: number }) | null} last_trick
 * @property {Trick[]} [tricks] in a drill
 */
/** @typedef {Scene & Own} RinjonasScene */

/** @type {Record<string, string | undefined>} */
const BADGES = { "right bower": "right", "left bower": "left" };

/** @type {(scene: RinjonasScene, name: string) => Look} */
function asTrump(scene, name) {
  const role = scene.roles[name];
  return { about: role, badge: BADGES[role], kinds: [role && "trump"] };
}

/** @type {(scene: RinjonasScene, seat: number, card: (name: string, look: Look) => Element) => Child} */
function suitGroups(scene, seat, card) {
  return scene.players[seat].suits.map(({ cards, are_trumps }) => {
    const label = are_trumps ? "Trumps" : capital(SUITS[cards[0][1]].word);
    const laid = cards.map((name) => card(name, { from: "trick", ...asTrump(scene, name) }));
    return cardGroup(are_trumps && "trumps", label, laid);
  });
}

/** @type {(scene: RinjonasScene, felt: Felt, seat: number) => Child} */
function plate(scene, felt, seat) {
  const { points, tricks, dashes, fines = 0 } = scene.players[seat];
  return felt.plate(
    seat,
    h("span", {}, h("b", {}, points), ` in ${counted(tricks, "trick")}`),
    dashes > 0 && h("span", { class: "warning" }, counted(dashes, "dash", "es")),
    fines !== 0 && h("span", { class: fines < 0 && "warning" }, `fines ${signed(fines)}`),
  );
}

/** @type {(scene: RinjonasScene, felt: Felt, seat: number) => Child} */
function otherSeat(scene, felt, seat) {
  const { hidden } = scene.players[seat];
  const facts = {
    class: "group face-down",
    role: "img",
    "aria-label": `${hidden} cards face down`,
  };
  const cards = hidden
    ? h("div", facts, felt.backs(seat, hidden, "trick"))
    : suitGroups(scene, seat, (name, look) => felt.card(name, look));
  return h("div", { class: "seat" }, plate(scene, felt, seat), h("div", { class: "hand" }, cards));
}

/** @type {(scene: RinjonasScene, felt: Felt, trick: Trick | null, facts: Attributes) => Child} */
function trickOf(scene, felt, trick, facts) {
  const played = trick?.cards.map(({ seat, card }, at) => {
    const { badge, about, kinds = [] } = asTrump(scene, card);
    const wins = trick.winner === seat;
    return felt.card(card, {
      from: `seat-${seat}`,
      badge,
      about: listed(about, `${at ? "played" : "led"} by ${felt.name(seat)}`),
      kinds: [...kinds, `by-${seat}`, wins && "wins"],
    });
  });
  return h("div", { role: "group", ...facts }, played);
}

/** @param {RinjonasScene} scene */
function trumpsCorner({ trumps, left_suit, turned, aside }) {
  /** @param {string[]} cards */
  const pair = (cards) => h("span", { class: "pair" }, cards.map(chip));
  return h(
    "div",
    { class: "aside left trump-sign" },
    h("p", { class: "suit" }, suitSign(trumps), h("b", {}, capital(SUITS[trumps].word))),
    h("p", {}, "are trumps", h("span", { class: "more" }, ", and beat other suits")),
    h("p", {}, "Bowers ", pair([`J${trumps}`, `J${left_suit}`])),
    h("p", {}, "Turned ", chip(turned)),
    aside[0] && h("p", {}, "Aside ", pair(aside.filter((card) => card !== null))),
  );
}

/** @type {(scene: RinjonasScene, felt: Felt) => Child} */
function lastTrick(scene, felt) {
  const trick = scene.last_trick;
  return h(
    "div",
    { class: "aside last" },
    trick && trickOf(scene, felt, trick, { class: "trick", "aria-label": "The last trick" }),
    trick && h("p", {}, `Last trick: ${felt.name(trick.winner)}`),
  );
}

/** @type {Board<RinjonasScene>} */
export const board = {
  name: "rinjonas",
  title: "Rinjonas",
  deal: "deal",
  stake: "cents",
  unit: "cent",
  opponents: ["On your left", "On your right"],

  draw(scene, felt) {
    const trick = { class: "trick", "aria-label": "The trick", "data-place": "trick" };
    const mine = suitGroups(scene, 0, (name, look) => felt.ownCard(name, look));
    return {
      far: [1, 2].map((seat) => otherSeat(scene, felt, seat)),
      centre: [
        trumpsCorner(scene),
        trickOf(scene, felt, scene.trick, trick),
        lastTrick(scene, felt),
      ],
      near: [ownHand(mine), plate(scene, felt, 0)],
    };
  },

  account: ({ points, stake }) => `${points} points, ${signed(stake)} cents`,

  known({ deal, players, tricks = [] }) {
    /** @type {(cards: Trick["cards"], seat: number) => Child} */
    const playedBy = (cards, seat) => {
      const at = cards.findIndex((each) => each.seat === seat);
      return at < 0 ? "" : [at === 0 && "led ", chip(cards[at].card)];
    };
    const rows = tricks.map(({ cards }, at) => [
      at + 1,
      ...players.map((_, seat) => playedBy(cards, seat)),
    ]);
    const earlier = deal ? [["Earlier", ...players.map((each) => each.earlier)]] : [];
    return grid([`Deal ${deal + 1}`, "You", "Left", "Right"], [...earlier, ...rows]);
  },
};
