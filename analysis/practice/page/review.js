// Stepping through a finished deal, with all cards shown.
/** @import { App } from "./app.js" */
/** @import { Aid, Review, Step } from "./messages.d.ts" */
/** @import { Where } from "./page.d.ts" */
import { button, choiceOf } from "./controls.js";
import { comesFrom, fill, h } from "./dom.js";
import { Felt } from "./felt.js";
import { layoutAround, panel, showSign, waitingIn } from "./panels.js";
import { moveNote, reviewNote } from "./tutor.js";
import { capital, listed } from "./words.js";

/** @type {Partial<Record<Aid, string>>} */
const HELP = { hinted: "after a hint", "taken back": "taken back" };
/** @type {Record<string, number | undefined>} */
const STRIDES = { ArrowLeft: -1, ArrowRight: 1, Home: -Infinity, End: Infinity };

export class ReviewView {
  /** @type {Step[]} */
  steps = [];
  deal = 0;
  at = 0;
  slider = h("input", { type: "range", min: 0, "aria-label": "Move" });
  element = h("div");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.felt = new Felt(app);
    this.layout = layoutAround(this.felt.element);
    this.layout.element.onkeydown = (event) => this.step(event);
    this.slider.oninput = () => this.show(this.slider.valueAsNumber);
  }

  /**
   * At a `deal`, and at the `place` of a decision in it. By default, the last that is over.
   * @param {Where} where
   */
  async enter({ deal, place }) {
    const { state, board, table } = this.app;
    const finished = state.deal + Number(state.outcomes.length > 0);
    if (!finished)
      return showSign(this.element, h("p", {}, `The review comes once a ${board.deal} is over.`));
    this.deal = deal ?? finished - 1;
    const which = { at: state.at, deal: this.deal };
    const [isWanted, meanwhile] = [this.app.visit(), waitingIn(this.element)];
    const told = await table.askWhile(isWanted, { do: "steps", ...which }, meanwhile);
    const review = told && (await table.askWhile(isWanted, { do: "review", ...which }, meanwhile));
    if (!review) return;
    this.steps = told.steps;
    this.slider.max = String(this.steps.length - 1);
    fill(this.element, this.layout.element);
    fill(this.layout.side, this.summary(review, finished));
    this.seek(place);
    this.felt.focus();
  }

  /** @type {(review: Review, finished: number) => HTMLElement} */
  summary(review, finished) {
    const { app } = this;
    const word = app.board.deal;
    const chooser = choiceOf(
      Array.from({ length: finished }, (_, at) => [`${capital(word)} ${at + 1}`, at]),
      this.deal,
      { onChoose: (at) => app.go("review", { deal: Number(at) }), "aria-label": `Which ${word}` },
    );
    const again = () => app.change({ do: "again", deal: this.deal });
    return panel(
      "review",
      `Review of the ${word}`,
      h("div", { class: "buttons" }, chooser, button("Play it again", again, { key: "A" })),
      h("label", { class: "slider" }, this.slider),
      reviewNote(review, (mistake) => this.seek(mistake.place), Infinity),
    );
  }

  /**
   * A decision is shown as it stood just before the move.
   * @param {string} [place]
   */
  seek(place) {
    this.show(this.steps.findIndex((each) => place && each.choice?.place === place) - 1);
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    const by = STRIDES[event.key];
    if (!by || comesFrom(event, "input, select")) return;
    event.preventDefault();
    this.show(this.at + by);
  }

  /** @param {number} wanted */
  show(wanted) {
    const { match, names } = this.app.state;
    const last = this.steps.length - 1;
    this.at = Math.min(Math.max(wanted, 0), last);
    this.slider.valueAsNumber = this.at;
    const [{ scene, said }, choice] = [this.steps[this.at], this.steps.at(this.at + 1)?.choice];
    /** @type {(label: string, name: string, to: number) => HTMLElement} */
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
    const title = listed("Your choice here", choice && HELP[choice.aid]);
    const note = choice && panel(choice.too_close ? "" : "holding", title, moveNote(choice));
    fill(this.layout.note, note);
  }
}
