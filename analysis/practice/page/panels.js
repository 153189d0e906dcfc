// What stands beside the cloth: the score sheet, the tutor's notes, and a review's figures.
import { button, capital, counted, h } from "./dom.js";
import { withCards } from "./cards.js";

const AIDS = {
  unaided: "Unaided",
  hinted: "After a hint",
  "taken back": "Taken back",
  "seen before": "Cards seen before",
};
const MISTAKES_SHOWN = 3;

export function panel(kind, title, ...children) {
  return h(
    "section",
    { class: ["panel", kind], "aria-label": title },
    h("h2", {}, title),
    children,
  );
}

export function grid(header, rows) {
  const head = h(
    "tr",
    {},
    header.map((cell) => h("th", { scope: "col" }, cell)),
  );
  const body = rows.map(([first, ...cells]) =>
    h(
      "tr",
      {},
      h("th", { scope: "row" }, first),
      cells.map((cell) => h("td", {}, cell)),
    ),
  );
  return h("table", { class: "grid" }, h("thead", {}, head), h("tbody", {}, body));
}

/** Each player has a column under each title. A total that a later one replaces is struck out. */
export function scoreSheet({ titles, closers = [], entries, sums }, names) {
  const games = titles.length ? titles : [""];
  const ruled = (at) => at % names.length === 0 && "ruled";
  const hasLabels = [...entries, ...sums].some(([label]) => label);
  const labelled = (label, cells) =>
    h("tr", {}, hasLabels && h("th", { scope: "row" }, label), cells);
  const row = ([label, ...cells], next) =>
    labelled(
      label,
      cells.map((cell, at) => h("td", { class: [ruled(at), next?.[at + 1] && "passed"] }, cell)),
    );
  const blank = ["", ...games.flatMap(() => names.map(() => ""))];
  const lines = [...entries, blank, blank, blank].slice(0, Math.max(entries.length, 3));
  const title = (text, at) =>
    h("th", { class: "ruled", colspan: names.length }, text, closers[at] >= 0 && " ✓");
  const player = (name, at) => h("th", { class: ruled(at), scope: "col", title: name }, name);
  const table = h(
    "table",
    { "--columns": games.length * names.length + hasLabels },
    h(
      "thead",
      {},
      titles.length > 1 && labelled("", titles.map(title)),
      labelled("", games.flatMap(() => names).map(player)),
    ),
    h(
      "tbody",
      {},
      lines.map((line, at) => row(line, titles.length && lines[at + 1])),
    ),
    h(
      "tfoot",
      {},
      sums.map((line) => row(line)),
    ),
  );
  return h("section", { class: "paper", "aria-label": "Score sheet", tabindex: 0 }, table);
}

const reasons = (why) =>
  why.length > 0 &&
  h(
    "ul",
    {},
    why.map((each) => h("li", {}, withCards(`${capital(each)}.`))),
  );

const costOf = (note) => (note.too_close ? "too close to call" : `loses ${note.cost}`);

export function hintNote({ better, why, rivals, unit }) {
  const others = rivals.map((each) => [withCards(capital(each.played)), costOf(each)]);
  return [
    h("p", { class: "verdict" }, withCards(capital(better))),
    rivals.length ? reasons(why) : h("p", {}, "You have no other choice that matters."),
    rivals.length > 0 && grid(["Instead", ""], others),
    rivals.some((each) => !each.too_close) && h("p", { class: "small unit" }, `In ${unit}.`),
  ];
}

/** On a move that was chosen: what is better, by how much, and why. */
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

function figure(label, text, about) {
  const [mean, reach] = text.replace("-", "−").split(" ");
  return h(
    "div",
    { class: "figure" },
    h("span", {}, label),
    h("strong", {}, mean, reach && h("small", {}, ` ${reach}`)),
    h("span", {}, about),
  );
}

function lossesByAid(byAid) {
  const rows = Object.entries(byAid).map(([aid, loss]) => [AIDS[aid], loss.decisions, loss.text]);
  return grid(["Play", "Decisions", "Loss each"], rows);
}

/** `look` gets a mistake that the player wants to see. */
export function reviewNote(review, look, most = MISTAKES_SHOWN) {
  const { unaided, ...aided } = review.by_aid;
  const yardsticks = Object.entries(review.yardsticks).map((each) => each.join(" "));
  const mistake = (each) =>
    button(
      [
        h(
          "span",
          {},
          withCards(capital(each.played)),
          h("small", {}, withCards(`better: ${each.better}`)),
        ),
        h("strong", { class: "cost" }, each.cost),
      ],
      () => look(each),
      { class: "mistake" },
    );
  const more = review.mistakes.length - most;
  return [
    h(
      "div",
      { class: "figures" },
      figure("Your luck", review.luck, "from the cards"),
      figure("Loss per decision", unaided?.text ?? "–", `${unaided?.decisions ?? 0} unaided`),
    ),
    h("p", { class: "small" }, `In ${review.unit}.`),
    Object.keys(aided).length > 0 && lossesByAid(review.by_aid),
    review.first_choices.decisions > 0 &&
      !review.grade.startsWith("too few") &&
      h("p", {}, "Your first choices were ", h("strong", {}, review.grade), "."),
    h("h3", {}, review.mistakes.length ? "Costliest mistakes" : "No clear mistake"),
    review.mistakes.slice(0, most).map(mistake),
    more > 0 && h("p", { class: "small" }, `And ${counted(more, "smaller one")}.`),
    h(
      "details",
      { class: "small" },
      h("summary", {}, "How this was judged"),
      h("p", {}, review.method),
      h("p", {}, `In your place, others would lose per decision: ${yardsticks.join(", ")}.`),
    ),
  ];
}

export const signBoard = (words) => h("div", { class: "sign-board", role: "status" }, words);
export const waiting = (words) => h("p", { class: "waiting" }, words);
export const problemList = (problems) =>
  problems.map((each) => h("p", { class: "small problem" }, `Left out: ${each}`));
