// The player's matches, and the loss per decision over time.
/** @import { App } from "./app.js" */
/** @import { Aid, Loss, Match, Progress } from "./messages.d.ts" */
import { lossChart } from "./chart.js";
import { button, choiceOf } from "./controls.js";
import { fill, h, pause } from "./dom.js";
import { grid, panel, problemList, small, waiting, waitingIn } from "./panels.js";
import { AIDS } from "./tutor.js";
import { counted } from "./words.js";

const REDRAWING = 2; // seconds
/** @type {[kind: string, words: string, isFor: (match: Match) => unknown][]} */
const LEGEND = [
  ["unaided", "● Unaided, with its 95% interval", () => true],
  ["first-choices", "○ Counting the moves taken back", (match) => match.by_aid["taken back"]],
  ["evening", "■ A real evening", (match) => match.is_evening],
];
/** @type {Aid[]} */
const LISTED = ["unaided", "hinted", "taken back"];

/** @param {Loss} [loss] */
const lossCell = (loss) => (loss ? [loss.text, h("small", {}, ` in ${loss.decisions}`)] : "–");

/**
 * For one set of rules, since the stakes differ between them.
 * @type {(picture: Element, told: Progress, wanted: string) => void}
 */
function draw(picture, told, wanted) {
  const judged = told.matches.filter((each) => each.by_aid.unaided).reverse();
  if (!judged.length) return fill(picture, h("p", {}, "It appears here once you have played."));
  const names = [...new Set(judged.map((each) => each.rules))];
  const rules = names.includes(wanted) ? wanted : names[names.length - 1];
  const shown = judged.filter((each) => each.rules === rules);
  const legend = LEGEND.filter(([, , isFor]) => shown.some(isFor));
  const chooser = choiceOf(names, rules, {
    onChoose: (other) => draw(picture, told, other),
    "aria-label": "Rules",
  });
  fill(
    picture,
    h("p", {}, `In ${told.unit}; lower is better. Rules: `, names.length > 1 ? chooser : rules),
    lossChart(shown, told.unit, picture.clientWidth),
    h("p", { class: "legend" }, ...legend.map(([kind, text]) => h("span", { class: kind }, text))),
  );
}

export class ProgressView {
  element = h("div", { class: "over-time" });

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** It is drawn anew while the tutor is still going over moves. */
  async enter() {
    const [isWanted, meanwhile] = [this.app.visit(), waitingIn(this.element)];
    for (; ; await pause(REDRAWING)) {
      const told = await this.app.table.askWhile(isWanted, { do: "progress" }, meanwhile);
      if (!told) return;
      const picture = h("div");
      const rest =
        told.unjudged > 0 && waiting(`${counted(told.unjudged, "decision")} to be judged…`);
      fill(this.element, panel("", "Your loss per decision", rest, picture), this.list(told));
      draw(picture, told, this.app.state.rules);
      if (!rest) return;
    }
  }

  /** @param {Match} which */
  opener({ match, result, begun }) {
    const words = result ? "Open" : "Take up";
    const facts = { "aria-label": `${words} the match of ${begun}` };
    return button(words, () => this.app.change({ do: "open", match }), facts);
  }

  /** @param {Progress} told */
  list({ matches, folder, problems }) {
    const rows = matches.map((each) => [
      [
        each.begun,
        h("small", {}, `against ${each.against}${each.is_again ? ", again" : ""}`),
        h("small", {}, each.is_evening ? "A real evening" : each.result),
      ],
      !each.is_evening && this.opener(each),
      ...LISTED.map((aid) => lossCell(each.by_aid[aid])),
    ]);
    const header = ["Match", "", ...LISTED.map((aid) => AIDS[aid])];
    return panel(
      "matches",
      "Your matches",
      h("div", { class: "wide", tabindex: 0 }, grid(header, rows)),
      small("Each is an ordinary record in ", h("code", {}, folder), "."),
      problemList(problems),
    );
  }
}
