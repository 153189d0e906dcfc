// Gin's own ways to make a move: drawing from the stock or the pile, and the knock.
/** @import { Felt } from "../../practice/page/felt.js" */
/** @import { Move } from "../../practice/page/messages.d.ts" */
/** @import { Child, Look } from "../../practice/page/page.d.ts" */
import { button } from "../../practice/page/controls.js";
import { focusedKey } from "../../practice/page/dom.js";
import { listed } from "../../practice/page/words.js";

/**
 * @typedef {object} Own a knock has its deadwood, and the bonus if it is gin
 * @property {keyof typeof DRAW_KEYS | null} [draw]
 * @property {boolean} [knock]
 * @property {number} [deadwood]
 * @property {number} [bonus]
 */
/** @typedef {Move & Own} GinMove */

const DRAW_KEYS = { stock: "D", pile: "T", pass: "P" };
const CAN_KNOCK = { about: "can knock", badge: "knock", badgeKind: "knock" };
const GOES_GIN = { about: "goes gin", badge: "gin!", badgeKind: "gin" };
const KNOCKING = {
  task: "Choose the card to discard as you knock.",
  whyNot: "That would leave too much deadwood. Choose a marked card, or cancel the knock.",
};

/** @param {GinMove} move */
const drawOf = (move) => move.draw;

/** @param {GinMove} move */
const knocks = (move) => Boolean(move.knock);

/** @param {GinMove} move */
export const isGin = (move) => move.deadwood === 0;

/**
 * The one that scores most comes first.
 * @type {(moves: GinMove[]) => GinMove[]}
 */
const knocksAmong = (moves) =>
  moves
    .filter(knocks)
    .sort((a, b) => (a.deadwood ?? 0) - (b.deadwood ?? 0) || (b.bonus ?? 0) - (a.bonus ?? 0));

/**
 * A place that is drawn from.
 * @type {(felt: Felt, place: "stock" | "pile", label: string, cards: Child) => HTMLElement}
 */
export function source(felt, place, label, cards) {
  const move = felt.moves.find((each) => drawOf(each) === place);
  const isBest = felt.shown.best?.some((each) => drawOf(each) === place);
  return button(cards, () => (move ? felt.onMove(move) : felt.refuse(place)), {
    class: ["source", move && "legal", isBest && "best"],
    "data-key": place,
    "data-place": place,
    "aria-label": label,
    "aria-disabled": String(!move),
  });
}

/**
 * It is marked if a knock may go with it. No card is dimmed merely because the draw comes first.
 * @type {(felt: Felt, name: string, look: Look) => HTMLElement}
 */
export function ownCard(felt, name, look) {
  const knock = felt.movesWith(name).find(knocks);
  const mark = knock && (isGin(knock) ? GOES_GIN : CAN_KNOCK);
  const about = listed(look.about, mark?.about);
  return felt.ownCard(name, { ...look, ...mark, about, dims: !felt.moves.some(drawOf) });
}

/**
 * With the only card that allows it, or else with one that the player goes on to choose.
 * @param {Felt} felt
 */
function knock(felt) {
  const moves = knocksAmong(felt.moves);
  if (!moves.length) felt.refuse("knock");
  else if (moves.length === 1) felt.onMove(moves[0]);
  else felt.narrow({ ...KNOCKING, moves });
}

/**
 * K goes gin whenever it can. While no card is lifted, one button stands for all other knocks.
 * @type {(offered: Move[], felt: Felt) => Child}
 */
export function moveButtons(offered, felt) {
  const best = knocksAmong(felt.moves).at(0);
  const gin = best && isGin(best) ? best : undefined;
  if (felt.narrowed) {
    const inFocus = () => felt.movesWith(focusedKey() ?? "").at(0);
    const press = () => felt.onMove(inFocus() ?? felt.moves[0]);
    return [
      button("Knock", press, { key: "K", hidden: "" }),
      button("Cancel the knock", () => felt.narrow(undefined), { "data-key": "cancel" }),
    ];
  }
  if (!offered.length && !gin && felt.shown.asking?.why_not.knock) {
    const facts = { key: "K", "data-key": "knock", "aria-disabled": String(!best) };
    return button("Knock", () => knock(felt), facts);
  }
  const first = gin ?? knocksAmong(offered).at(0);
  return [
    first && felt.moveButton(first, "K"),
    [...knocksAmong(offered), ...offered.filter((move) => !knocks(move))]
      .filter((move) => move !== first)
      .map((move) => {
        const draw = drawOf(move);
        return felt.moveButton(move, draw ? DRAW_KEYS[draw] : undefined);
      }),
  ];
}
