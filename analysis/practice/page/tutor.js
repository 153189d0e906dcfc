// What the tutor says: a hint, its verdict on a move, and a review's figures.
/** @import { Aid, Choice, Hint, Review, Verdict } from "./messages.d.ts" */
/** @import { Child } from "./page.d.ts" */
import { withCards } from "./cards.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { grid, small } from "./panels.js";
import { capital, counted } from "./words.js";

/** @type {Record<Aid, string>} */
export const AIDS = {
  unaided: "Unaided",
  hinted: "After a hint",
  "taken back": "Taken back",
  "seen before": "Cards seen before",
};
const MISTAKES_SHOWN = 3;

/** @param {string[]} why */
const reasons = (why) =>
  why.length > 0 && h("ul", {}, ...why.map((each) => h("li", {}, withCards(`${capital(each)}.`))));

/** @param {Hint} hint */
export function hintNote({ better, why, rivals, unit }) {
  const others = rivals.map(({ played, too_close, cost }) => [
    withCards(capital(played)),
    too_close ? "too close to call" : `loses ${cost}`,
  ]);
  return [
    h("p", { class: "verdict" }, withCards(capital(better))),
    rivals.length ? reasons(why) : h("p", {}, "You have no other choice that matters."),
    rivals.length > 0 && grid(["Instead", ""], others),
    rivals.some((each) => !each.too_close) && h("p", { class: "small unit" }, `In ${unit}.`),
  ];
}

/**
 * On a move that was chosen: what is better, by how much, and why.
 * @param {Verdict} verdict
 */
export function moveNote({ played, better, is_best, too_close, cost, unit, why }) {
  const move = withCards(capital(played));
  if (is_best) return h("p", {}, move, " is the tutor's choice too.");
  if (too_close) return h("p", {}, move, " is too close to call beside ", withCards(better), ".");
  return [
    h("p", {}, move, " loses ", h("strong", { class: "cost" }, cost), ` ${unit}.`),
    h("p", { class: "verdict" }, withCards(`Better: ${better}`)),
    reasons(why),
  ];
}

/** @type {(label: string, text: string, about: string) => HTMLElement} */
function figure(label, text, about) {
  const [mean, ...reach] = text.replaceAll("-", "−").split(" ");
  return h(
    "div",
    { class: "figure" },
    h("span", {}, label),
    h("strong", {}, mean, h("small", {}, ` ${reach.join(" ")}`)),
    h("span", {}, about),
  );
}

/** @param {Review} review */
function lossesByAid({ by_aid }) {
  const rows = Object.entries(by_aid).map(([aid, { decisions, text }]) => [
    AIDS[/** @type {Aid} */ (aid)],
    decisions,
    text,
  ]);
  return grid(["Play", "Decisions", "Loss each"], rows);
}

/** @type {(mistake: Choice, press: () => unknown) => HTMLElement} */
function mistakeButton({ played, better, cost }, press) {
  const moves = [withCards(capital(played)), h("small", {}, withCards(`better: ${better}`))];
  const label = [h("span", {}, moves), h("strong", { class: "cost" }, cost)];
  return button(label, press, { class: "mistake" });
}

/**
 * `look` gets a mistake that the player wants to see.
 * @type {(review: Review, look: (mistake: Choice) => unknown, most?: number) => Child}
 */
export function reviewNote(review, look, most = MISTAKES_SHOWN) {
  const { unaided, ...aided } = review.by_aid;
  const yardsticks = Object.entries(review.yardsticks).map((each) => each.join(" "));
  const more = review.mistakes.length - most;
  return [
    h(
      "div",
      { class: "figures" },
      figure("Your luck", review.luck, "from the cards"),
      figure("Loss per decision", unaided?.text ?? "–", `${unaided?.decisions ?? 0} unaided`),
    ),
    small(`In ${review.unit}.`),
    Object.keys(aided).length > 0 && lossesByAid(review),
    review.first_choices.decisions > 0 &&
      !review.grade.startsWith("too few") &&
      h("p", {}, "Your first choices were ", h("strong", {}, review.grade), "."),
    h("h3", {}, review.mistakes.length ? "Costliest mistakes" : "No clear mistake"),
    review.mistakes.slice(0, most).map((each) => mistakeButton(each, () => look(each))),
    more > 0 && small(`And ${counted(more, "smaller one")}.`),
    h(
      "details",
      { class: "small" },
      h("summary", {}, "How this was judged"),
      h("p", {}, review.method),
      h("p", {}, `In your place, others would lose per decision: ${yardsticks.join(", ")}.`),
    ),
  ];
}
