// The frame round the views. The page knows no rule of any game.
/** @import { Send } from "./connection.js" */
/** @import { Message, Preferences, State, Value } from "./messages.d.ts" */
/** @import { Board, Where } from "./page.d.ts" */
import { Connection, complaint, Stale } from "./connection.js";
import { button, closeButton } from "./controls.js";
import { showNewMatch, showRules, showSettings } from "./dialogs.js";
import { allOf, comesFrom, fill, h } from "./dom.js";
import { DrillsView } from "./drills.js";
import { showSign, waitingIn } from "./panels.js";
import { PlayView } from "./play.js";
import { ProgressView } from "./progress.js";
import { ReviewView } from "./review.js";
import { capital } from "./words.js";

const VIEWS = /** @type {const} */ (["table", "review", "drills", "progress"]);
/** @typedef {(typeof VIEWS)[number]} ViewName */

export class App {
  /** @type {State | undefined} */
  #state;
  /** @type {Preferences} until the table has told the player's own */
  preferences = {
    name: "",
    tutor: false,
    limit: 0,
    pace: 0,
    four_colours: false,
    large_cards: false,
    per_point: 0,
  };
  visits = 0;
  usesKeys = false;
  isTouch = false;
  /** @type {ViewName} */
  viewed = "table";
  alert = h("div", { class: "alert", role: "alert" });
  silence = h("div", { class: "alert", role: "alert" });
  main = h("main");

  /**
   * @param {Board} board
   * @param {Send} send
   * @param {GlobalEventHandlers} keyboard
   * @param {string} [silence] what it means if a message gets no reply
   */
  constructor(board, send, keyboard, silence) {
    this.board = board;
    this.table = new Connection(send, (isSilent) => fill(this.silence, isSilent && silence));
    this.ownsPage = keyboard === document;
    this.views = {
      table: new PlayView(this),
      review: new ReviewView(this),
      drills: new DrillsView(this),
      progress: new ProgressView(this),
    };
    this.tabs = VIEWS.map((name) =>
      button(capital(name), () => this.go(name), { "data-view": name }),
    );
    const tools = [
      button("Rules", () => this.guarded(showRules)),
      button("New match", () => this.guarded(showNewMatch)),
      button("Settings", () => this.guarded(showSettings)),
    ];
    this.header = h(
      "header",
      { inert: "" },
      h("h1", {}, board.title),
      h("nav", { "aria-label": "Views" }, this.tabs),
      h("div", { class: "tools" }, tools),
    );
    // JupyterLab leaves the keys alone within an element that is marked so.
    const facts = { class: "cardlab-table", "data-lm-suppress-shortcuts": "true", tabindex: -1 };
    this.root = h(
      "div",
      facts,
      h("div", { class: "frame" }, this.header, this.main),
      this.alert,
      this.silence,
    );
    keyboard.addEventListener("keydown", (event) => this.press(event));
    // Safari's clicks do not say that a finger made them.
    keyboard.addEventListener("pointerdown", ({ pointerType }) => {
      [this.usesKeys, this.isTouch] = [false, pointerType !== "mouse"];
    });
  }

  /** Of the match on the table. No view can be reached before there is one. */
  get state() {
    if (!this.#state) throw new Error("the table has not been set yet");
    return this.#state;
  }

  set state(state) {
    this.#state = state;
  }

  /**
   * @param {unknown} error
   * @param {() => unknown} catchUp what to do if the page has fallen behind the table
   */
  async complain(error, catchUp = () => this.sitDown(false)) {
    const close = closeButton(() => fill(this.alert));
    fill(this.alert, h("p", {}, complaint(error)), close);
    if (error instanceof Stale) await catchUp();
  }

  /** @param {(app: App) => unknown} work */
  async guarded(work) {
    try {
      await work(this);
    } catch (error) {
      await this.complain(error);
    }
  }

  /** Tells later whether the player is still where they were. */
  visit() {
    const { visits } = this;
    return () => visits === this.visits;
  }

  /** @param {ViewName} name */
  turnTo(name) {
    const { element } = this.views[name];
    this.visits += 1;
    this.viewed = name;
    for (const tab of this.tabs) tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
    if (this.main.firstChild !== element) fill(this.main, element);
  }

  /** @type {(name: ViewName, where?: Where) => Promise<void>} */
  go(name, where = {}) {
    this.turnTo(name);
    return this.guarded(() => this.views[name].enter(where));
  }

  /** Shows whatever match is on the table. The moves since the player's last may be `isNews`. */
  async sitDown(isNews = true) {
    const hadFocus = this.hasFocus(this.root);
    try {
      const state = await this.table.ask({ do: "look" }, waitingIn(this.main));
      this.like(state.preferences);
      this.header.inert = false;
      this.turnTo("table");
      if (hadFocus) this.views.table.felt.focus();
      await this.views.table.present(state, isNews && !state.earlier.length);
    } catch (error) {
      if (!this.#state) return showSign(this.main, h("p", {}, complaint(error)));
      this.go("table");
      this.complain(error);
    }
  }

  /** @param {Message<"open" | "again">} message one that puts another match on the table */
  change(message) {
    return this.guarded(async () => {
      await this.table.ask({ ...message, at: this.state.at });
      await this.sitDown();
    });
  }

  /** @param {Preferences} preferences */
  like(preferences) {
    this.preferences = preferences;
    this.root.classList.toggle("four-colours", preferences.four_colours);
    this.root.classList.toggle("large-cards", preferences.large_cards);
  }

  /** @type {(name: keyof Preferences, value: Value) => Promise<void>} */
  async prefer(name, value) {
    this.like(await this.table.ask({ do: "prefer", changes: { [name]: value } }));
  }

  /** To where the arrow keys are heard. */
  focusTheFelt() {
    const view = this.views[this.viewed];
    if ("felt" in view) view.felt.focus();
  }

  /**
   * In a notebook, the table never takes the focus from elsewhere.
   * @param {Element} element
   */
  hasFocus(element) {
    const focused = document.activeElement;
    return element.contains(focused) || (this.ownsPage && focused === document.body);
  }

  /** @param {KeyboardEvent} event */
  press(event) {
    [this.usesKeys, this.isTouch] = [true, false];
    const isTyping = comesFrom(event, "input:not([type=checkbox], [type=range]), select, dialog *");
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (isTyping || !isPlain || !/^[a-z]$/i.test(event.key)) return;
    allOf(this.main, `[aria-keyshortcuts="${event.key.toUpperCase()}"]`).at(0)?.click();
  }
}

/**
 * @param {Board} board
 * @param {HTMLElement} element
 * @param {Send} send
 * @param {{ keyboard?: GlobalEventHandlers, silence?: string }} options as for `App`
 */
export function mount(board, element, send, { keyboard = element, silence }) {
  const app = new App(board, send, keyboard, silence);
  element.append(app.root);
  app.sitDown();
}
