// The player's matches, and the loss per decision over time.
import { button, counted, fill, h, pause } from "./dom.js";
import { grid, panel, problemList, signBoard, waiting } from "./panels.js";
import { lossChart } from "./chart.js";
import { choiceOf } from "./dialogs.js";

const REDRAWING = 2; // seconds
const LEGEND = [
  ["unaided", "● Unaided, with its 95% interval", () => true],
  ["first-choices", "○ Counting the moves taken back", (match) => match.by_aid["taken back"]],
  ["evening", "■ A real evening", (match) => match.is_evening],
];

export class ProgressView {
  constructor(app) {
    this.app = app;
    this.element = h("div", { class: "over-time" });
  }

  /** It is drawn anew while the tutor is still going over moves. */
  async enter() {
    const meanwhile = (words) => fill(this.element, signBoard(waiting(words)));
    const isWanted = this.app.visit();
    for (let told; (told = await this.app.ask({ do: "progress" }, { meanwhile, isWanted }));) {
      const picture = h("div");
      const rest =
        told.unjudged > 0 && waiting(`${counted(told.unjudged, "decision")} to be judged…`);
      fill(this.element, panel("", "Your loss per decision", rest, picture), this.list(told));
      this.draw(picture, told, this.app.state.rules);
      if (!rest) return;
      await pause(REDRAWING);
    }
  }

  /** For one set of rules, since the stakes differ between them. */
  draw(picture, told, wanted) {
    const judged = told.matches.filter((each) => each.by_aid.unaided).reverse();
    if (!judged.length) return fill(picture, h("p", {}, "It appears here once you have played."));
    const names = [...new Set(judged.map((each) => each.rules))];
    const rules = names.includes(wanted) ? wanted : names.at(-1);
    const onchange = ({ target }) => this.draw(picture, told, target.value);
    const options = names.map((name) => [name, name]);
    const shown = judged.filter((each) => each.rules === rules);
    const legend = LEGEND.filter(([, , isFor]) => shown.some(isFor));
    const chooser = choiceOf(options, rules, { onchange, "aria-label": "Rules" });
    fill(
      picture,
      h("p", {}, `In ${told.unit}; lower is better. Rules: `, names.length > 1 ? chooser : rules),
      lossChart(shown, told.unit, picture.clientWidth),
      h(
        "p",
        { class: "legend" },
        legend.map(([kind, words]) => h("span", { class: kind }, words)),
      ),
    );
  }

  list({ matches, folder, problems }) {
    const loss = (each) => (each ? [each.text, h("small", {}, ` in ${each.decisions}`)] : "–");
    const open = ({ match, result, begun }) => {
      const words = result ? "Open" : "Take up";
      const facts = { "aria-label": `${words} the match of ${begun}` };
      return button(words, () => this.app.change({ do: "open", match }), facts);
    };
    const row = (each) => [
      [
        each.begun,
        h("small", {}, `against ${each.against}${each.is_again ? ", again" : ""}`),
        h("small", {}, each.is_evening ? "A real evening" : each.result),
      ],
      !each.is_evening && open(each),
      ...["unaided", "hinted", "taken back"].map((aid) => loss(each.by_aid[aid])),
    ];
    const header = ["Match", "", "Unaided", "After a hint", "Taken back"];
    return panel(
      "matches",
      "Your matches",
      h("div", { class: "wide", tabindex: 0 }, grid(header, matches.map(row))),
      h("p", { class: "small" }, "Each is an ordinary record in ", h("code", {}, folder), "."),
      problemList(problems),
    );
  }
}
