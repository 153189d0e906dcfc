// The player's matches, the loss per decision over time, and what to work on.
/** @import { App } from "./app.js" */
/** @import { Aid, Loss, Match, Progress, UnderRules } from "./messages.d.ts" */
import { lossChart } from "./chart.js";
import { button, choiceOf } from "./controls.js";
import { fill, h, pause } from "./dom.js";
import { grid, panel, problemList, small, waiting, waitingIn } from "./panels.js";
import { AIDS } from "./tutor.js";
import { capital, counted, kindInWords } from "./words.js";

const REDRAWING = 2; // seconds
const FEWEST_DRAWN = 10; // decisions
/** @type {[kind: string, words: string, isFor: (match: Match) => unknown][]} */
const LEGEND = [
  ["unaided", "● Unaided, with its 95% interval; larger with more decisions", () => true],
  ["first-choices", "○ Counting the moves taken back", (match) => match.by_aid["taken back"]],
  ["evening", "■ A real evening", (match) => match.is_evening],
];
/** @type {Aid[]} */
const LISTED = ["unaided", "hinted", "taken back"];

/** @param {Loss} [loss] */
const lossCell = (loss) => (loss ? [loss.text, h("small", {}, ` in ${loss.decisions}`)] : "–");

/** @type {(picture: Element, matches: Match[], unit: string) => void} */
function draw(picture, matches, unit) {
  const shown = matches.filter((each) => (each.by_aid.unaided?.decisions ?? 0) >= FEWEST_DRAWN);
  const legend = LEGEND.filter(([, , isFor]) => shown.some(isFor));
  fill(
    picture,
    shown.length > 0 && [
      h("p", {}, `In ${unit}; lower is better.`),
      lossChart(shown.reverse(), unit, picture.clientWidth),
      h(
        "p",
        { class: "legend" },
        ...legend.map(([kind, text]) => h("span", { class: kind }, text)),
      ),
    ],
    shown.length < matches.length &&
      small(`A match is drawn once it has ${FEWEST_DRAWN} unaided decisions.`),
  );
}

export class ProgressView {
  element = h("div", { class: "over-time" });
  /** The name of the rules that are shown, since the stakes differ between them. */
  rules = "";

  /** @param {App} app */
  constructor(app) {
    this.app = app;
  }

  /** It is drawn anew while the tutor is still going over moves. */
  async enter() {
    const [isWanted, meanwhile] = [this.app.visit(), waitingIn(this.element)];
    this.rules = this.app.state.rules_in_words.name;
    for (; ; await pause(REDRAWING)) {
      const told = await this.app.table.askWhile(isWanted, { do: "progress" }, meanwhile);
      if (!told) return;
      this.show(told);
      if (!told.unjudged) return;
    }
  }

  /** @param {Progress} told */
  show(told) {
    const { by_rules, unjudged, unit } = told;
    const own = by_rules.find(({ rules }) => rules.name === this.rules) ?? by_rules[0];
    const picture = h("div");
    const rest = unjudged > 0 && waiting(`${counted(unjudged, "decision")} to be judged…`);
    fill(
      this.element,
      panel("", "Under these rules", this.chooser(told, own), small(own.rules.changes.join(" "))),
      this.workOn(told, own),
      panel("", "Your loss per decision", rest, picture),
      this.list(told, own),
    );
    draw(picture, own.matches, unit);
  }

  /** @type {(told: Progress, own: UnderRules) => HTMLElement} */
  chooser(told, own) {
    /** @type {[string, string][]} */
    const options = told.by_rules.map(({ rules, matches }) => [
      `${capital(rules.title)} (${counted(matches.length, "match", "es")})`,
      rules.name,
    ]);
    /** @param {string} name */
    const onChoose = (name) => {
      this.rules = name;
      this.show(told);
    };
    return choiceOf(options, own.rules.name, { onChoose, "aria-label": "Rules" });
  }

  /** @type {(told: Progress, own: UnderRules) => HTMLElement} */
  workOn({ kinds, unit }, { work_on }) {
    const title = "What to work on";
    if (!work_on) return panel("", title, h("p", {}, "It appears here after a few more hands."));
    const { kind, decisions, loss, is_clear, trend } = work_on;
    const cost = `${is_clear ? "These cost you most" : "These may cost you most"}: ${loss} ${unit} each, in ${counted(decisions, "decision")}.`;
    const drill = button("Drill it", () => this.app.go("drills", { kind }), { class: "primary" });
    return panel(
      "work-on",
      title,
      h("p", { class: "verdict" }, kindInWords(kind)),
      h("p", {}, `${kinds[kind]} ${cost}`),
      h("p", {}, trend),
      h("div", {}, drill),
    );
  }

  /** @param {Match} which */
  opener({ match, result, begun, is_evening, can_go }) {
    const { app } = this;
    const words = is_evening ? "Remove" : result ? "Open" : "Take up";
    const remove = async () => {
      await app.table.ask({ do: "forget", match });
      await app.go("progress");
    };
    const press = () => (is_evening ? app.guarded(remove) : app.change({ do: "open", match }));
    const facts = { "aria-label": `${words} the match of ${begun}` };
    return (can_go || !is_evening) && button(words, press, facts);
  }

  /** @type {(told: Progress, own: UnderRules) => HTMLElement} */
  list({ folder, problems }, { matches }) {
    const rows = matches.map((each) => [
      [
        each.begun,
        h("small", {}, `against ${each.against}${each.is_again ? ", again" : ""}`),
        h("small", {}, each.is_evening ? "A real evening" : each.result),
        this.opener(each),
      ],
      ...LISTED.map((aid) => lossCell(each.by_aid[aid])),
    ]);
    return panel(
      "matches",
      "Your matches",
      grid(["Match", ...LISTED.map((aid) => AIDS[aid])], rows),
      small("Each is an ordinary record in ", h("code", {}, folder), "."),
      problemList(problems),
    );
  }
}
