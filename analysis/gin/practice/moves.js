// Gin's own ways to make a move: drawing from the stock or the pile, and the knock.
/** @import { Felt } from "../../practice/page/felt.js" */
/** @import { Move } from "../../practice/page/messages.d.ts" */
/** @import { Child, Look } from "../../practice/page/page.d.ts" */
import { button } from "../../practice/page/controls.js";
import { focusedKey } from "../../practice/page/dom.js";
import { listed } from "../../practice/page/words.js";

/** @typedef {Move & { draw?: keyof typeof DRAW_KEYS | null, knock?: boolean }} GinMove */

const DRAW_KEYS = { stock: "D", pile: "T", pass: "P" };

/** @param {GinMove} move */
const drawOf = (move) => move.draw;

/** @param {GinMove} move */
const knocks = (move) => Boolean(move.knock);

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
  const mark = { about: listed(look.about, "can knock"), badge: "knock", badgeKind: "knock" };
  const mayKnock = felt.movesWith(name).some(knocks);
  return felt.ownCard(name, { ...look, ...(mayKnock && mark), dims: !felt.moves.some(drawOf) });
}

/**
 * With the card that has the focus, or the only one that allows it.
 * @param {Felt} felt
 */
function knock(felt) {
  const moves = felt.moves.filter((each) => knocks(each) && each.cards.length);
  const focused = moves.find((each) => each.cards[0] === focusedKey());
  if (focused || moves.length === 1) felt.onMove(focused ?? moves[0]);
  else if (moves.length) felt.tell("Choose the card to discard as you knock.", true);
  else felt.refuse("knock");
}

/**
 * A knock comes first. While no card is lifted, one button stands for all knocks.
 * @type {(offered: Move[], felt: Felt) => Child}
 */
export function moveButtons(offered, felt) {
  if (!offered.length && felt.shown.asking?.why_not.knock) {
    const isBarred = !felt.moves.some(knocks);
    const facts = { key: "K", "data-key": "knock", "aria-disabled": String(isBarred) };
    return button("Knock", () => knock(felt), facts);
  }
  return [
    offered.filter(knocks).map((move, at) => felt.moveButton(move, at ? undefined : "K")),
    offered
      .filter((move) => !knocks(move))
      .map((move) => {
        const draw = drawOf(move);
        return felt.moveButton(move, draw ? DRAW_KEYS[draw] : undefined);
      }),
  ];
}
