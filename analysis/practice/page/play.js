// The match on the table.
/** @import { App } from "./app.js" */
/** @import { Meanwhile } from "./connection.js" */
/** @import { Asking, Hint, Message, Outcome, State } from "./messages.d.ts" */
/** @import { Shown } from "./page.d.ts" */
import { withCards } from "./cards.js";
import { complaint } from "./connection.js";
import { button, ONWARD } from "./controls.js";
import { preference, showNewMatch } from "./dialogs.js";
import { fill, h, pause } from "./dom.js";
import { Felt, movesNamed } from "./felt.js";
import {
  emptyLog,
  folded,
  houseRules,
  layoutAround,
  logOf,
  panel,
  scoreSheet,
  showRemark,
  waiting,
} from "./panels.js";
import { hintNote, moveNote, reviewNote } from "./tutor.js";
import { counted, signed } from "./words.js";

const LONGER_LOOK = 1.3; // at a full trick, beside a single move
const LIMIT = { type: "number", min: 0, step: "any", "aria-label": "The loss that is let pass" };

/** @param {Outcome[]} outcomes */
function ending(outcomes) {
  const parts = outcomes.map(({ title, lines }) =>
    h("div", {}, h("h2", {}, title), ...lines.map((line) => h("p", {}, withCards(line)))),
  );
  return h("div", { class: "ending", role: "status" }, parts);
}

/** @param {State} state */
function proofOfTheDeal({ seed, seed_hash }) {
  const check = `printf ${seed ?? "SEED"} | shasum -a 256`;
  return [
    seed && h("p", {}, "The cards came from seed ", h("code", {}, seed), "."),
    h("p", {}, "The seed's hash: ", h("code", {}, seed_hash)),
    folded(
      "How that shows a fair deal",
      "The seed fixes every card. Its hash is shown before you play, and the seed once the match is over. To check that they agree: ",
      h("code", {}, check),
    ),
  ];
}

export class PlayView {
  /** @type {Hint | null} */
  hint = null;
  sitting = h("p", { class: "sitting" });
  proof = h("div", { class: "small proof" });
  /** What those two were last filled for. */
  accounted = "";
  tutor = h("div", { class: "tutor" });
  log = emptyLog();
  saved = h("p", { class: "small saved" });

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.felt = new Felt(app, ({ move }) => this.act({ do: "move", move }));
    const { element, sheet, note, side } = layoutAround(this.felt.element);
    this.element = element;
    this.sheet = sheet;
    this.note = note;
    fill(side, panel("", "Tutor", this.tutor), this.log, this.proof, this.saved);
  }

  enter() {
    if (!this.felt.isBusy) this.rest();
  }

  /** @param {Message<"move" | "keep" | "take_back" | "next">} message */
  act(message) {
    return this.felt.oneAtATime(async (meanwhile) => {
      fill(this.app.alert);
      const state = await this.app.table.ask({ ...message, at: this.app.state.at }, meanwhile);
      await this.present(state, message.do !== "take_back" && !state.held);
    });
  }

  /**
   * The table has made the opponents' moves at once. They are shown one by one.
   * @type {(state: State, isNews: boolean) => Promise<void>}
   */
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
    const { match, deal, names, source, seed, rules_in_words } = this.app.state;
    const banner = [
      source && h("p", {}, h("strong", {}, "A replay"), ", which does not count. ", this.wayBack()),
      houseRules(rules_in_words),
      seed && h("p", {}, `The cards came from seed ${seed}.`),
    ];
    return { names, deal: `${match}/${deal}`, banner, isReplay: Boolean(source) };
  }

  wayBack(facts = {}) {
    const back = () => this.app.change({ do: "open", match: this.app.state.source });
    return button("Back to the match", back, facts);
  }

  rest() {
    const { scene, asking, held, outcomes, frames } = this.app.state;
    const shown = { ...this.common(), scene, said: frames.at(-1)?.said };
    this.showSides(true);
    this.showLog(frames.length);
    if (!asking) {
      this.felt.show({ ...shown, cover: ending(outcomes), buttons: this.afterwards() }, "over");
      this.review();
    } else if (held) {
      this.hold(shown, held, asking);
    } else {
      const buttons = button("Hint", () => this.askHint(), { key: "H", "data-key": "hint" });
      const best = movesNamed(asking, this.hint?.best ?? []);
      this.felt.show({ ...shown, asking, best, buttons });
    }
  }

  /** @param {boolean} withSheet */
  showSides(withSheet) {
    const { app } = this;
    const { paper, names, file } = app.state;
    if (withSheet) {
      const written = scoreSheet(paper, names);
      fill(this.sheet, written, app.board.standing?.(paper, names), this.sitting);
      written.scrollTop = written.scrollHeight;
      app.guarded(() => this.showAccount());
    }
    fill(this.saved, "Saved as ", h("span", { title: file }, file.split(/[\\/]/).at(-1)));
    if (this.tutor.contains(document.activeElement)) return;
    fill(
      this.tutor,
      h("label", {}, preference(app, "tutor", { role: "switch" }), "Hold moves that lose over"),
      h("span", {}, preference(app, "limit", LIMIT), ` ${app.board.stake}`),
    );
  }

  async showAccount() {
    const { state, table, board, preferences } = this.app;
    const wanted = [state.match, state.is_over, preferences.per_point].join();
    if (wanted === this.accounted) return;
    this.accounted = wanted;
    fill(this.proof, proofOfTheDeal(state));
    const account = await table.ask({ do: "account" });
    const money = signed(account.money, 2);
    const net = [h("b", {}, board.account(account)), ", or ", h("b", {}, money), " in money"];
    const matches = counted(account.matches, "match", "es");
    fill(this.sitting, account.matches > 0 && [`This sitting, ${matches}: `, net]);
  }

  /** @param {number} frames */
  showLog(frames) {
    const { earlier, frames: recent } = this.app.state;
    const lines = [...earlier, ...recent.slice(0, frames).map((each) => each.said)];
    fill(this.log, logOf(lines));
  }

  // The tutor

  async askHint() {
    const { state, table } = this.app;
    const isWanted = () => this.app.state === state;
    /** @type {Meanwhile} */
    const meanwhile = (words) => showRemark(this.note, "", "Hint", waiting(words));
    try {
      const hint = await table.askWhile(isWanted, { do: "hint", at: state.at }, meanwhile);
      if (!hint) return;
      this.hint = hint;
      this.rest();
      showRemark(this.note, "hint", "Hint", hintNote(hint));
    } catch (error) {
      if (isWanted() && !this.felt.isBusy) this.app.complain(error);
    }
  }

  /** @type {(shown: Shown, held: NonNullable<State["held"]>, asking: Asking) => void} */
  hold(shown, held, asking) {
    const buttons = [
      button("Take it back", () => this.act({ do: "take_back" }), { ...ONWARD, key: "B" }),
      button("Keep my move", () => this.act({ do: "keep" }), { key: "M" }),
    ];
    const line = "The tutor is holding your move.";
    const marks = { held: movesNamed(asking, [held.move])[0], best: movesNamed(asking, held.best) };
    this.felt.show({ ...shown, ...marks, line, buttons }, "held");
    showRemark(this.note, "holding", "Are you sure?", moveNote(held));
  }

  // The end of a deal

  afterwards() {
    const { app } = this;
    const { is_over, one_deal, deal } = app.state;
    let onward = button(`Next ${app.board.deal}`, () => this.act({ do: "next" }), ONWARD);
    if (is_over) onward = button("New match", () => app.guarded(showNewMatch), ONWARD);
    if (one_deal) onward = this.wayBack(ONWARD);
    return [
      onward,
      button("Step through", () => app.go("review", { deal }), { key: "S" }),
      button(`Replay ${app.board.deal}`, () => app.change({ do: "again", deal }), { key: "A" }),
      is_over && !one_deal && button("Replay match", () => app.change({ do: "again" })),
    ];
  }

  async review() {
    const { app } = this;
    const { state } = app;
    const ofMatch = state.is_over && !state.one_deal;
    const title = `Review of the ${ofMatch ? "match" : app.board.deal}`;
    const isWanted = () => app.state === state && !this.felt.isBusy;
    /** @type {Meanwhile} */
    const meanwhile = (words) => fill(this.note, panel("", title, waiting(words)));
    const which = { at: state.at, deal: ofMatch ? null : state.deal };
    try {
      const review = await app.table.askWhile(isWanted, { do: "review", ...which }, meanwhile);
      if (!review) return;
      const told = reviewNote(review, (mistake) => app.go("review", mistake));
      fill(this.note, panel("review", title, told));
    } catch (error) {
      if (isWanted()) meanwhile(complaint(error));
    }
  }
}
