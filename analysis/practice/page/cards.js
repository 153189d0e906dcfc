// The pack, drawn on a 100 by 140 grid. A card is named as in records: TH is the ten of hearts.
/** @import { Child } from "./page.d.ts" */
import { h, svg } from "./dom.js";

/** @type {Record<string, { word: string, sign: string, path: string }>} */
export const SUITS = {
  C: {
    word: "clubs",
    sign: "♣",
    path: "M0-49a22 22 0 0 1 15 38a22 22 0 1 1-11 29Q5 40 18 48H-18Q-5 40-4 18a22 22 0 1 1-11-29A22 22 0 0 1 0-49Z",
  },
  D: { word: "diamonds", sign: "♦", path: "M0-52Q17-23 40 0Q17 23 0 52Q-17 23-40 0Q-17-23 0-52Z" },
  H: {
    word: "hearts",
    sign: "♥",
    path: "M0 47C-18 22-48 5-48-20C-48-50-8-54 0-22C8-54 48-50 48-20C48 5 18 22 0 47Z",
  },
  S: {
    word: "spades",
    sign: "♠",
    path: "M0-51C16-26 45-12 45 11C45 36 14 40 4 20Q6 40 18 48H-18Q-6 40-4 20C-14 40-45 36-45 11C-45-12-16-26 0-51Z",
  },
};
/** @type {Record<string, string | undefined>} */
const RANK_WORDS = { A: "ace", T: "10", J: "jack", Q: "queen", K: "king" };

/**
 * The heights of a number card's pips: in each of the two side columns, and in the middle one.
 * @type {Record<string, number[][]>}
 */
const PIPS = {
  2: [[], [36, 104]],
  3: [[], [36, 70, 104]],
  4: [[36, 104], []],
  5: [[36, 104], [70]],
  6: [[36, 70, 104], []],
  7: [[36, 70, 104], [53]],
  8: [
    [36, 70, 104],
    [53, 87],
  ],
  9: [[32, 57, 83, 108], [70]],
  T: [
    [32, 57, 83, 108],
    [44.5, 95.5],
  ],
};

/** @typedef {[kind: string, path: string]} Shape */

/**
 * The upper half of a court card: what lies behind the face, and what over it.
 * @type {Record<string, Shape[][]>}
 */
const COURTS = {
  K: [
    [["hair", "M39 36h22v15H39Z"]],
    [
      ["hair", "M42 46q8 4 16 0q0 11-8 14q-8-3-8-14Z"],
      ["gold", "M40 37l-3-15l7 7l6-10l6 10l7-7l-3 15Z"],
    ],
  ],
  Q: [
    [["hair", "M50 29c-14 0-11 16-15 27h30c-4-11-1-27-15-27Z"]],
    [
      ["lips", "M47.5 47q2.5 2.5 5 0Z"],
      ["gold", "M41 36q-2-5-1-10q5 1 6 4q1-6 4-9q3 3 4 9q1-3 6-4q1 5-1 10q-9-4-18 0Z"],
    ],
  ],
  J: [
    [["hair", "M39 35h22q3 9 0 14H39q-3-5 0-14Z"]],
    [
      ["gold", "M53 31q2-12 14-13q-1 10-11 15Z"],
      ["robe", "M36 37q0-11 14-11t13 11q-13-3-27 0Z"],
    ],
  ],
};

/** @param {string} card */
const rankOf = (card) => card[0].replace("T", "10");
/** @param {string} card */
export const spoken = (card) => `${RANK_WORDS[card[0]] ?? card[0]} of ${SUITS[card[1]].word}`;
/** @param {Child[]} parts */
const turned = (...parts) => svg("g", { transform: "rotate(180 50 70)" }, parts);
/** @param {Shape} shape */
const shape = ([kind, d]) => svg("path", { class: kind, d });

/** @type {(suit: string, x: number, y: number, size: number) => SVGElement} */
function pip(suit, x, y, size) {
  const transform = `translate(${x} ${y}) scale(${size / 100}) rotate(${y > 70 ? 180 : 0})`;
  return svg("path", { class: "pip", d: SUITS[suit].path, transform });
}

/** @param {string} card */
function index(card) {
  const width = card[0] === "T" ? { textLength: 25, lengthAdjust: "spacingAndGlyphs" } : {};
  return [svg("text", { x: 16, y: 28, ...width }, rankOf(card)), pip(card[1], 16, 43, 20)];
}

/** @param {string} rank */
function halfOfCourt(rank) {
  const [behind, over] = COURTS[rank];
  return [
    behind.map(shape),
    shape(["robe", "M30 70V63q3-9 20-11q17 2 20 11v7Z"]),
    shape(["gold", "M39 54l11 16l11-16l-4-1l-7 9l-7-9Z"]),
    svg("ellipse", { class: "skin", cx: 50, cy: 42, rx: 8, ry: 10 }),
    [46.5, 53.5].map((cx) => svg("circle", { class: "eye", cx, cy: 41, r: 1 })),
    over.map(shape),
  ];
}

/** @param {string} card */
function middle([rank, suit]) {
  if (rank === "A") return pip(suit, 50, 70, 46);
  if (rank in COURTS) {
    const frame = svg("rect", { class: "frame", x: 30, y: 15, width: 40, height: 110, rx: 4 });
    return [frame, halfOfCourt(rank), turned(halfOfCourt(rank))];
  }
  const [sides, centre] = PIPS[rank];
  return [
    sides.map((y) => [pip(suit, 38.5, y, 18), pip(suit, 61.5, y, 18)]),
    centre.map((y) => pip(suit, 50, y, sides.length > 3 ? 15 : sides.length ? 18 : 24)),
  ];
}

/** @type {Record<string, SVGElement>} */
const drawnFaces = {};

/** @param {string} card */
export function face(card) {
  const facts = { viewBox: "0 0 100 140", class: `suit-${card[1]}`, "aria-hidden": "true" };
  drawnFaces[card] ??= svg("svg", facts, middle(card), index(card), turned(index(card)));
  return drawnFaces[card].cloneNode(true);
}

/** @param {string} suit */
export function suitSign(suit) {
  const facts = { viewBox: "-55 -55 110 110", class: `sign suit-${suit}`, "aria-hidden": "true" };
  return svg("svg", facts, pip(suit, 0, 0, 100));
}

/**
 * A card within a line of text.
 * @param {string} card
 */
export function chip(card) {
  const facts = { class: `chip suit-${card[1]}`, role: "img", "aria-label": spoken(card) };
  return h("span", facts, rankOf(card), suitSign(card[1]));
}

/** @param {string} text from the table, in which 10♥ is a card */
export function withCards(text) {
  return text.split(/(\b(?:10|[2-9JQKA])[♣♦♥♠])/).map((part, place) => {
    if (place % 2 === 0) return part;
    const suit = Object.keys(SUITS).find((each) => part.endsWith(SUITS[each].sign));
    return chip(part.slice(0, -1).replace("10", "T") + suit);
  });
}
