// The frame round the views, and the talk with the table. The page knows no rule of either game.
import { button, capital, fill, h, pause } from "./dom.js";
import { signBoard, waiting } from "./panels.js";
import { showNewMatch, showRules, showSettings } from "./dialogs.js";
import { PlayView } from "./play.js";
import { ReviewView } from "./review.js";
import { DrillsView } from "./drills.js";
import { ProgressView } from "./progress.js";
import { board } from "./board.js";

const VIEWS = { table: PlayView, review: ReviewView, drills: DrillsView, progress: ProgressView };
const ASKING_AGAIN = 0.06; // seconds

class App {
  constructor(send, keyboard) {
    Object.assign(this, { send, preferences: {}, visits: 0, ownsPage: keyboard === document });
    this.views = Object.fromEntries(
      Object.entries(VIEWS).map(([name, View]) => [name, new View(this)]),
    );
    this.tabs = Object.keys(VIEWS).map((name) =>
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
    this.alert = h("div", { class: "alert", role: "alert" });
    this.main = h("main");
    // JupyterLab leaves the keys alone within an element that is marked so.
    const facts = { class: "cardlab-table", "data-lm-suppress-shortcuts": "true", tabindex: -1 };
    this.root = h("div", facts, h("div", { class: "frame" }, this.header, this.main), this.alert);
    keyboard.addEventListener("keydown", (event) => this.press(event));
    keyboard.addEventListener("pointerdown", () => (this.usesKeys = false));
  }

  /** Asks again while the table is busy. Gives nothing if the answer is no longer wanted. */
  async ask(message, { meanwhile = () => {}, isWanted = () => true } = {}) {
    for (let said; ; await pause(ASKING_AGAIN)) {
      const { done, busy, error, is_stale } = await this.send(JSON.stringify(message));
      if (!isWanted()) return null;
      if (error) throw Object.assign(new Error(error), { isStale: is_stale });
      if (done) return done;
      if (busy !== said) meanwhile((said = busy));
    }
  }

  complain(error) {
    const close = button("✕", () => fill(this.alert), { class: "close", "aria-label": "Close" });
    fill(this.alert, h("p", {}, capital(error.message)), close);
  }

  async guarded(work) {
    try {
      await work(this);
    } catch (error) {
      if (error.isStale) await this.sitDown(false);
      this.complain(error);
    }
  }

  /** Tells later whether the player is still where they were. */
  visit() {
    const { visits } = this;
    return () => visits === this.visits;
  }

  turnTo(name) {
    this.visits += 1;
    for (const tab of this.tabs) tab.ariaCurrent = tab.dataset.view === name ? "page" : null;
    if (this.main.firstChild !== this.views[name].element)
      fill(this.main, this.views[name].element);
  }

  go(name, where) {
    this.turnTo(name);
    return this.guarded(() => this.views[name].enter(where));
  }

  /** Shows whatever match is on the table. The moves since the player's last may be `isNews`. */
  async sitDown(isNews = true) {
    const hadFocus = this.hasFocus(this.root);
    const sign = (words) => fill(this.main, signBoard(words));
    try {
      const state = await this.ask({ do: "look" }, { meanwhile: (words) => sign(waiting(words)) });
      this.like(state.preferences);
      this.header.inert = false;
      this.turnTo("table");
      if (hadFocus) this.views.table.felt.element.focus({ preventScroll: true });
      await this.views.table.present(state, isNews && !state.earlier.length);
    } catch (error) {
      if (!this.state) return sign(h("p", {}, capital(error.message)));
      this.go("table");
      this.complain(error);
    }
  }

  /** For a message that puts another match on the table. */
  change(message) {
    return this.guarded(async () => {
      await this.ask({ ...message, at: this.state.at });
      await this.sitDown();
    });
  }

  like(preferences) {
    this.preferences = preferences;
    this.root.classList.toggle("four-colours", preferences.four_colours);
  }

  prefer(name, value) {
    const changes = { [name]: value };
    return this.guarded(async () => this.like(await this.ask({ do: "prefer", changes })));
  }

  /** In a notebook, the table never takes the focus from elsewhere. */
  hasFocus(element) {
    const focused = document.activeElement;
    return element.contains(focused) || (this.ownsPage && focused === document.body);
  }

  press(event) {
    this.usesKeys = true;
    const isTyping = event.target.matches(
      "input:not([type=checkbox], [type=range]), select, dialog *",
    );
    const isPlain = !(event.ctrlKey || event.metaKey || event.altKey || event.repeat);
    if (isTyping || !isPlain || !/^[a-z]$/i.test(event.key)) return;
    this.main.querySelector(`[aria-keyshortcuts="${event.key.toUpperCase()}"]`)?.click();
  }
}

/** `send` takes a message's text, and promises the reply. Keys are heard on `keyboard`. */
export function mount(element, send, keyboard = element) {
  const app = new App(send, keyboard);
  element.append(app.root);
  app.sitDown();
}

/** As anywidget calls it. All views of a widget hear all replies. */
function render({ model, el }) {
  const [pending, own] = [new Map(), Math.random()];
  let sent = 0;
  model.on("msg:custom", ({ id, reply }) => {
    pending.get(id)?.(reply);
    pending.delete(id);
  });
  const send = (text) =>
    new Promise((resolve) => {
      const id = `${own}/${sent++}`;
      pending.set(id, resolve);
      model.send({ id, text });
    });
  mount(el, send);
}

export default { render };
