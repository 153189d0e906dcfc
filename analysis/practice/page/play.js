// The match on the table.
import { button, fill, h, pause } from "./dom.js";
import { withCards } from "./cards.js";
import { Felt, movesNamed } from "./felt.js";
import { hintNote, moveNote, panel, reviewNote, scoreSheet, waiting } from "./panels.js";
import { preference, showNewMatch } from "./dialogs.js";
import { board } from "./board.js";

const LONGER_LOOK = 1.3; // at a full trick, beside a single move

export class PlayView {
  constructor(app) {
    this.app = app;
    this.felt = new Felt(app, ({ move }) => this.act({ do: "move", move }));
    this.note = h("div", { class: "note", "aria-live": "polite" });
    this.sheet = h("div");
    this.tutor = h("div", { class: "tutor" });
    this.log = h("ol", {
      class: "log",
      tabindex: 0,
      "aria-label": "The play so far, latest first",
    });
    this.saved = h("p", { class: "small saved" });
    const side = h("aside", {}, this.sheet, panel("", "Tutor", this.tutor), this.log, this.saved);
    this.element = h("div", { class: "view" }, this.felt.element, this.note, side);
  }

  enter() {
    if (!this.felt.isBusy) this.rest();
  }

  /** One at a time, so a second click does nothing. */
  async act(message) {
    if (this.felt.isBusy) return;
    this.felt.isBusy = true;
    fill(this.app.alert);
    const meanwhile = (words) => this.felt.tell(words);
    try {
      const state = await this.app.ask({ ...message, at: this.app.state.at }, { meanwhile });
      await this.present(state, message.do !== "take_back" && !state.held);
    } catch (error) {
      this.app.complain(error);
      if (error.isStale) await this.app.sitDown(false);
    } finally {
      this.felt.isBusy = false;
    }
  }

  /** The table has made the opponents' moves at once. They are shown one by one. */
  async present(state, isNews) {
    const { pace } = this.app.preferences;
    this.app.state = state;
    this.hint = null;
    fill(this.note);
    if (isNews && pace) {
      this.felt.isBusy = true;
      if (!state.earlier.length) this.showSides(!state.outcomes.length);
      for (const [at, frame] of state.frames.entries()) {
        if (at) await pause(frame.by === null ? pace * LONGER_LOOK : pace);
        if (this.app.state !== state) return;
        this.felt.show({ ...this.common(), scene: frame.scene, said: frame.said });
        this.showLog(at + 1);
      }
    }
    this.felt.isBusy = false;
    this.rest();
  }

  common() {
    const { match, deal, names } = this.app.state;
    return { names, deal: `${match}/${deal}` };
  }

  rest() {
    const { scene, asking, held, outcomes, frames } = this.app.state;
    const shown = { ...this.common(), scene, said: frames.at(-1)?.said };
    this.showSides(true);
    this.showLog(frames.length);
    if (outcomes.length) {
      this.felt.show({ ...shown, cover: this.ending(outcomes), buttons: this.afterwards() });
      this.felt.element.dataset.state = "over";
      this.review();
    } else if (held) {
      this.hold(shown, held, asking);
    } else {
      const buttons = button("Hint", () => this.askHint(), { key: "H", "data-key": "hint" });
      this.felt.show({
        ...shown,
        asking,
        best: movesNamed(asking, this.hint?.best ?? []),
        buttons,
      });
    }
  }

  showSides(withSheet) {
    const { app } = this;
    const { paper, names, file } = app.state;
    if (withSheet) fill(this.sheet, scoreSheet(paper, names), board.standing?.(paper, names));
    fill(this.saved, "Saved as ", h("span", { title: file }, file.split(/[\\/]/).at(-1)));
    if (this.tutor.contains(document.activeElement)) return;
    const limit = {
      type: "number",
      min: 0,
      step: "any",
      "aria-label": "The loss that is let pass",
    };
    fill(
      this.tutor,
      h("label", {}, preference(app, "tutor", { role: "switch" }), "Hold moves that lose over"),
      h("span", {}, preference(app, "limit", limit), ` ${board.stake}`),
    );
  }

  showLog(frames) {
    const { earlier, frames: recent } = this.app.state;
    const lines = [...earlier, ...recent.slice(0, frames).map((each) => each.said)];
    fill(
      this.log,
      lines.reverse().map((line) => h("li", {}, withCards(line))),
    );
  }

  // The tutor

  showNote(kind, title, children, close) {
    const closer = close && button("✕", close, { class: "close", "aria-label": "Close" });
    fill(this.note, panel(kind, title, closer, children));
  }

  async askHint() {
    const { state } = this.app;
    const isWanted = () => this.app.state === state;
    const meanwhile = (words) => this.showNote("over-felt", "Hint", waiting(words));
    try {
      const hint = await this.app.ask({ do: "hint", at: state.at }, { meanwhile, isWanted });
      if (!hint) return;
      this.hint = hint;
      this.showNote("over-felt hint", "Hint", hintNote(hint), () => fill(this.note));
      this.rest();
    } catch (error) {
      if (!isWanted() || this.felt.isBusy) return;
      this.app.complain(error);
      if (error.isStale) this.app.sitDown(false);
    }
  }

  hold(shown, held, asking) {
    const buttons = [
      button("Take it back", () => this.act({ do: "take_back" }), {
        class: "primary",
        key: "B",
        "data-starts": "",
      }),
      button("Keep my move", () => this.act({ do: "keep" }), { key: "M" }),
    ];
    const line = "The tutor is holding your move.";
    const marks = { held: movesNamed(asking, [held.move])[0], best: movesNamed(asking, held.best) };
    this.felt.show({ ...shown, ...marks, line, buttons });
    this.felt.element.dataset.state = "held";
    this.showNote("over-felt holding", "Are you sure?", moveNote(held));
  }

  // The end of a deal

  ending(outcomes) {
    const part = ({ title, lines }) =>
      h(
        "div",
        {},
        h("h2", {}, title),
        lines.map((line) => h("p", {}, withCards(line))),
      );
    return h("div", { class: "ending", role: "status" }, outcomes.map(part));
  }

  afterwards() {
    const { app } = this;
    const { is_over, one_deal, source, deal } = app.state;
    const first = { class: "primary", key: "N", "data-starts": "" };
    const back = () => app.change({ do: "open", match: source });
    let onward = button(`Next ${board.deal}`, () => this.act({ do: "next" }), first);
    if (is_over) onward = button("New match", () => app.guarded(showNewMatch), first);
    if (one_deal) onward = button("Back to the match", back, first);
    return [
      onward,
      button("Step through", () => app.go("review", { deal }), { key: "S" }),
      button(`Replay ${board.deal}`, () => app.change({ do: "again", deal }), { key: "A" }),
      is_over && !one_deal && button("Replay match", () => app.change({ do: "again" })),
    ];
  }

  async review() {
    const { state } = this.app;
    const ofMatch = state.is_over && !state.one_deal;
    const title = ofMatch ? "Review of the match" : `Review of the ${board.deal}`;
    const isWanted = () => this.app.state === state && !this.felt.isBusy;
    const meanwhile = (words) => this.showNote("", title, waiting(words));
    const message = { do: "review", at: state.at, deal: ofMatch ? null : state.deal };
    try {
      const review = await this.app.ask(message, { meanwhile, isWanted });
      const look = (mistake) => this.app.go("review", mistake);
      if (review) this.showNote("review", title, reviewNote(review, look));
    } catch (error) {
      if (isWanted()) meanwhile(error.message);
    }
  }
}
