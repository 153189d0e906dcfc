// Puzzles from the player's own mistakes, or drawn positions.
import { button, capital, fill, h } from "./dom.js";
import { Felt, movesNamed } from "./felt.js";
import { hintNote, moveNote, panel, problemList, signBoard, waiting } from "./panels.js";
import { choiceOf } from "./dialogs.js";
import { board } from "./board.js";

export class DrillsView {
  constructor(app) {
    this.app = app;
    this.kind = "";
    this.felt = new Felt(app, ({ move }) => this.solve(move));
    this.note = h("div", { class: "note", "aria-live": "polite" });
    this.side = h("aside");
    this.element = h("div");
  }

  /** A drawn puzzle that was left lying makes way for mistakes made since. */
  async enter({ after = this.puzzle?.is_own ? null : this.puzzle?.at } = {}) {
    const meanwhile = (words) => fill(this.element, signBoard(waiting(words)));
    const message = { do: "drill", after, kind: this.kind || null };
    const asked = this.app.ask(message, { meanwhile, isWanted: this.app.visit() });
    const puzzle = await asked.catch((error) => {
      this.kind = ""; // these rules may have no such decision
      fill(this.element, signBoard(capital(error.message)));
    });
    if (!puzzle) return;
    fill(this.element, h("div", { class: "view" }, this.felt.element, this.note, this.side));
    this.felt.element.focus({ preventScroll: true });
    this.show(puzzle);
  }

  async solve(move) {
    if (this.felt.isBusy) return;
    this.felt.isBusy = true;
    const meanwhile = (words) => this.felt.tell(words);
    try {
      this.show(await this.app.ask({ do: "solve", at: this.puzzle.at, move }, { meanwhile }));
    } catch (error) {
      this.app.complain(error);
      if (error.isStale) this.app.go("drills");
    } finally {
      this.felt.isBusy = false;
    }
  }

  next() {
    this.app.go("drills", { after: this.puzzle.at });
  }

  show(puzzle) {
    const { at, scene, names, asking, answer } = (this.puzzle = puzzle);
    const shown = { scene, names, deal: at, said: puzzle.about };
    fill(this.side, this.counts(puzzle), panel("", "So far", board.known(scene)));
    if (!answer) {
      fill(this.note);
      this.felt.show({
        ...shown,
        asking,
        buttons: button("Skip", () => this.next(), { key: "N" }),
      });
      return;
    }
    const first = { class: "primary", key: "N", "data-starts": "" };
    const comesBack = puzzle.is_own ? " This one will come back." : "";
    const line = answer.is_right ? "Right." : `Not this time.${comesBack}`;
    const buttons = button("Next puzzle", () => this.next(), first);
    this.felt.show({ ...shown, line, buttons, best: movesNamed(asking, answer.best) });
    this.felt.element.dataset.state = "answered";
    const told = answer.is_best ? hintNote(answer.hint) : moveNote(answer);
    const [kind, title] = answer.is_right ? ["right", "Right"] : ["holding", "Not this time"];
    fill(this.note, panel(`over-felt ${kind}`, title, told));
  }

  counts({ open, solved, kinds, folder, problems }) {
    const named = Object.keys(kinds).map((kind) => [capital(kind.replace("_", " ")), kind]);
    const onchange = ({ target }) => {
      this.kind = target.value;
      this.next();
    };
    const own = `Your mistakes: ${open} still to put right, ${solved} done.`;
    return panel(
      "",
      "Drills",
      h("p", { class: "counts" }, open + solved ? own : "No mistakes of yours yet."),
      h(
        "label",
        { class: "field" },
        h("span", {}, "Practise"),
        choiceOf([["My mistakes first", ""], ...named], this.kind, { onchange }),
      ),
      this.kind && h("p", { class: "small" }, kinds[this.kind]),
      h("p", { class: "small" }, "Any move that is too close to call counts as right."),
      h(
        "p",
        { class: "small" },
        "To drill a real evening, put its record in ",
        h("code", {}, folder),
        ".",
      ),
      problemList(problems),
    );
  }
}
