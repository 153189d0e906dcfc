// Stepping through a finished deal, with all cards shown.
import { button, capital, fill, h } from "./dom.js";
import { Felt } from "./felt.js";
import { moveNote, panel, reviewNote, signBoard, waiting } from "./panels.js";
import { choiceOf } from "./dialogs.js";
import { board } from "./board.js";

const HELP = { hinted: "after a hint", "taken back": "taken back" };

export class ReviewView {
  constructor(app) {
    this.app = app;
    this.felt = new Felt(app);
    this.note = h("div", { class: "note", "aria-live": "polite" });
    this.side = h("aside");
    this.slider = h("input", {
      type: "range",
      min: 0,
      "aria-label": "Move",
      oninput: () => this.show(this.slider.valueAsNumber),
    });
    this.element = h("div");
  }

  /** At a `deal`, and at the `place` of a decision in it. By default, the last that is over. */
  async enter({ deal, place } = {}) {
    const { state } = this.app;
    const finished = state.deal + (state.outcomes.length > 0);
    const sign = (words) => fill(this.element, signBoard(words));
    if (!finished) return sign(h("p", {}, `The review comes once a ${board.deal} is over.`));
    this.deal = deal ?? finished - 1;
    const message = { at: state.at, deal: this.deal };
    const asking = { meanwhile: (words) => sign(waiting(words)), isWanted: this.app.visit() };
    const told = await this.app.ask({ do: "steps", ...message }, asking);
    const review = told && (await this.app.ask({ do: "review", ...message }, asking));
    if (!review) return;
    this.steps = told.steps;
    this.slider.max = this.steps.length - 1;
    const view = h("div", { class: "view" }, this.felt.element, this.note, this.side);
    view.onkeydown = (event) => this.step(event);
    fill(this.element, view);
    fill(this.side, this.summary(review, finished));
    this.seek(place);
    this.felt.element.focus({ preventScroll: true });
  }

  summary(review, finished) {
    const deals = Array.from({ length: finished }, (_, at) => [
      `${capital(board.deal)} ${at + 1}`,
      at,
    ]);
    const onchange = ({ target }) => this.app.go("review", { deal: Number(target.value) });
    const again = () => this.app.change({ do: "again", deal: this.deal });
    return panel(
      "review",
      `Review of the ${board.deal}`,
      h(
        "div",
        { class: "buttons" },
        choiceOf(deals, this.deal, { onchange, "aria-label": `Which ${board.deal}` }),
        button("Play it again", again, { key: "A" }),
      ),
      h("label", { class: "slider" }, this.slider),
      reviewNote(review, (mistake) => this.seek(mistake.place), Infinity),
    );
  }

  /** A decision is shown as it stood just before the move. */
  seek(place) {
    this.show(this.steps.findIndex((each) => place && each.choice?.place === place) - 1);
  }

  step(event) {
    const by = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity }[event.key];
    if (!by || event.target.matches("input, select")) return;
    event.preventDefault();
    this.show(this.at + by);
  }

  show(wanted) {
    const { match, names } = this.app.state;
    const last = this.steps.length - 1;
    this.slider.value = this.at = Math.min(Math.max(wanted, 0), last);
    const [{ scene, said }, choice] = [this.steps[this.at], this.steps[this.at + 1]?.choice];
    const mover = (label, name, to) =>
      button(label, () => this.show(to), {
        "aria-label": name,
        "data-key": name,
        "data-repeats": "1",
      });
    const buttons = [
      mover("«", "To the deal", 0),
      mover("‹ Back", "Back", this.at - 1),
      mover("On ›", "On", this.at + 1),
      mover("»", "To the end", last),
    ];
    const line = `Step ${this.at} of ${last}`;
    this.felt.show({ scene, names, deal: `${match}/${this.deal}`, said, line, buttons });
    const title = ["Your choice here", HELP[choice?.aid]].filter(Boolean).join(", ");
    fill(this.note, choice && panel(choice.too_close ? "" : "holding", title, moveNote(choice)));
  }
}
