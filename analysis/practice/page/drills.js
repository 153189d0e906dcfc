// Puzzles from the player's own mistakes, or drawn positions.
/** @import { App } from "./app.js" */
/** @import { Puzzle } from "./messages.d.ts" */
/** @import { Where } from "./page.d.ts" */
import { complaint } from "./connection.js";
import { button, choiceOf, field, ONWARD } from "./controls.js";
import { fill, h } from "./dom.js";
import { Felt, movesNamed } from "./felt.js";
import {
  emptyLog,
  houseRules,
  layoutAround,
  logOf,
  panel,
  problemList,
  showRemark,
  showSign,
  small,
  waitingIn,
} from "./panels.js";
import { hintNote, moveNote } from "./tutor.js";
import { kindInWords } from "./words.js";

export class DrillsView {
  /** @type {Puzzle | undefined} */
  puzzle;
  kind = "";
  element = h("div");

  /** @param {App} app */
  constructor(app) {
    this.app = app;
    this.felt = new Felt(app, ({ move }) => this.solve(move));
    this.layout = layoutAround(this.felt.element);
  }

  /**
   * A drawn puzzle that was left lying makes way for mistakes made since.
   * @param {Where} where
   */
  async enter({ after = this.puzzle?.is_own ? undefined : this.puzzle?.at, kind = this.kind }) {
    this.kind = kind;
    const puzzle = await this.app.table
      .askWhile(
        this.app.visit(),
        { do: "drill", after, kind: this.kind || null },
        waitingIn(this.element),
      )
      .catch((error) => {
        this.kind = ""; // these rules may have no such decision
        showSign(this.element, complaint(error));
      });
    if (!puzzle) return;
    fill(this.element, this.layout.element);
    this.felt.focus();
    this.show(puzzle);
  }

  /** @param {string} move */
  solve(move) {
    const { app, puzzle } = this;
    return this.felt.oneAtATime(
      async (meanwhile) =>
        this.show(await app.table.ask({ do: "solve", at: puzzle?.at, move }, meanwhile)),
      () => app.go("drills"),
    );
  }

  next() {
    this.app.go("drills", { after: this.puzzle?.at });
  }

  /** @param {Puzzle} puzzle */
  show(puzzle) {
    this.puzzle = puzzle;
    this.kind = puzzle.kind ?? "";
    const { at, scene, names, asking, answer } = puzzle;
    const { note, side } = this.layout;
    const shown = {
      scene,
      names,
      deal: at,
      said: puzzle.about,
      banner: houseRules(puzzle.rules_in_words),
    };
    const log = emptyLog();
    fill(log, logOf(puzzle.past));
    fill(
      side,
      this.counts(puzzle),
      panel("", "So far", this.app.board.known(scene)),
      puzzle.past.length > 0 && log,
    );
    if (!answer) {
      const buttons = button("Skip", () => this.next(), { key: "N" });
      fill(note);
      return this.felt.show({ ...shown, asking, buttons });
    }
    const comesBack = puzzle.is_own ? " This one will come back." : "";
    const line = answer.is_right ? "Right." : `Not this time.${comesBack}`;
    const buttons = button("Next puzzle", () => this.next(), ONWARD);
    this.felt.show({ ...shown, line, buttons, best: movesNamed(asking, answer.best) }, "answered");
    const told = answer.is_best ? hintNote(answer.hint) : moveNote(answer);
    const [kind, title] = answer.is_right ? ["right", "Right"] : ["holding", "Not this time"];
    showRemark(note, kind, title, told);
  }

  /** @param {Puzzle} puzzle */
  counts({ open, solved, kinds, folder, problems }) {
    /** @type {[string, string][]} */
    const named = Object.keys(kinds).map((kind) => [kindInWords(kind), kind]);
    const chooser = choiceOf([["Any decision", ""], ...named], this.kind, {
      onChoose: (kind) => {
        this.kind = kind;
        this.next();
      },
    });
    const own = `Your mistakes: ${open} still to put right, ${solved} done.`;
    return panel(
      "",
      "Drills",
      h("p", { class: "counts" }, open + solved ? own : "No mistakes of yours yet."),
      field("Practise", chooser),
      this.kind && small(kinds[this.kind]),
      small("Your own mistakes come first. Any move that is too close to call counts as right."),
      small("To drill a real evening, put its record in ", h("code", {}, folder), "."),
      problemList(problems),
    );
  }
}
