// Where things lie on a Rinjonas table. Seat 1 is on the left, and plays after seat 0.
import { capital, counted, h, signed } from "../../practice/page/dom.js";
import { SUITS, chip, suitSign } from "../../practice/page/cards.js";
import { grid } from "../../practice/page/panels.js";

const BADGES = { "right bower": "right", "left bower": "left" };

function asTrump(scene, name) {
  const role = scene.roles[name];
  return { about: role, badge: BADGES[role], kinds: [role && "trump"] };
}

function suitGroups(scene, seat, card) {
  return scene.players[seat].suits.map(({ cards, are_trumps }) => {
    const label = are_trumps ? "Trumps" : capital(SUITS[cards[0][1]].word);
    const facts = { class: ["group", are_trumps && "trumps"], role: "group", "aria-label": label };
    return h(
      "div",
      facts,
      cards.map((name) => card(name, { from: "trick", ...asTrump(scene, name) })),
    );
  });
}

function rinjonasPlate(scene, felt, seat) {
  const { points, tricks, dashes, fines } = scene.players[seat];
  return felt.plate(
    seat,
    h("span", {}, h("b", {}, points), ` in ${counted(tricks, "trick")}`),
    dashes > 0 && h("span", { class: "warning" }, counted(dashes, "dash", "es")),
    Boolean(fines) && h("span", { class: fines < 0 && "warning" }, `fines ${signed(fines)}`),
  );
}

function otherSeat(scene, felt, seat) {
  const { hidden } = scene.players[seat];
  const back = (_, at) => felt.card(null, { key: `back-${seat}-${at}`, from: "trick" });
  const facts = {
    class: "group face-down",
    role: "img",
    "aria-label": `${hidden} cards face down`,
  };
  const cards = hidden
    ? h("div", facts, Array.from({ length: hidden }, back))
    : suitGroups(scene, seat, (name, about) => felt.card(name, about));
  return h(
    "div",
    { class: "seat" },
    rinjonasPlate(scene, felt, seat),
    h("div", { class: "hand" }, cards),
  );
}

function trickOf(scene, felt, trick, facts) {
  const played = ({ seat, card }, at) => {
    const { badge, about, kinds } = asTrump(scene, card);
    const wins = trick.winner === seat;
    return felt.card(card, {
      from: `seat-${seat}`,
      badge,
      about: [about, `${at ? "played" : "led"} by ${felt.name(seat)}`].filter(Boolean).join(", "),
      kinds: [...kinds, `by-${seat}`, wins && "wins"],
    });
  };
  return h("div", { role: "group", ...facts }, trick?.cards.map(played));
}

function trumpsCorner({ trumps, left_suit, turned, aside }) {
  const pair = (cards) => h("span", { class: "pair" }, cards.map(chip));
  return h(
    "div",
    { class: "aside left trump-sign" },
    h("p", { class: "suit" }, suitSign(trumps), h("b", {}, capital(SUITS[trumps].word))),
    h("p", {}, "Bowers ", pair([`J${trumps}`, `J${left_suit}`])),
    h("p", {}, "Turned ", chip(turned)),
    aside[0] && h("p", {}, "Aside ", pair(aside)),
  );
}

function lastTrick(scene, felt) {
  const trick = scene.last_trick;
  return h(
    "div",
    { class: "aside last" },
    trick && trickOf(scene, felt, trick, { class: "trick", "aria-label": "The last trick" }),
    trick && h("p", {}, `Last trick: ${felt.name(trick.winner)}`),
  );
}

export const board = {
  name: "rinjonas",
  title: "Rinjonas",
  deal: "deal",
  stake: "cents",
  opponents: ["On your left", "On your right"],

  draw(scene, felt) {
    const trick = { class: "trick", "aria-label": "The trick", "data-place": "trick" };
    const mine = suitGroups(scene, 0, (name, about) => felt.ownCard(name, about));
    const facts = { class: "hand", role: "group", "aria-label": "Your hand" };
    return {
      far: [1, 2].map((seat) => otherSeat(scene, felt, seat)),
      centre: [
        trumpsCorner(scene),
        trickOf(scene, felt, scene.trick, trick),
        lastTrick(scene, felt),
      ],
      near: [h("div", facts, mine), rinjonasPlate(scene, felt, 0)],
    };
  },

  /** What else the player knew, in a drill. */
  known({ deal, players, tricks }) {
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
