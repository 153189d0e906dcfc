// The cloth with its cards. It draws scenes, and turns clicks and keys into one of the legal
// moves that the table has listed. The game's board.js says where things lie.
import { button, capital, fill, h } from "./dom.js";
import { face, spoken, withCards } from "./cards.js";
import { board } from "./board.js";

const FLIGHT = { duration: 380, easing: "cubic-bezier(.25, .8, .3, 1)", fill: "backwards" };
const DRAW_KEYS = { stock: "D", pile: "T", pass: "P" };
const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;

export const movesNamed = (asking, names) =>
  asking.moves.filter(({ move }) => names.includes(move));

export class Felt {
  constructor(app, onMove) {
    Object.assign(this, { app, onMove, chosen: [], shown: {} });
    this.line = h("p", { class: "task", role: "status" });
    this.said = h("p", { class: "said", "aria-live": "polite" });
    this.buttons = h("div", { class: "buttons" });
    this.far = h("div", { class: "across" });
    this.centre = h("div", { class: "centre" });
    this.near = h("div", { class: "near" });
    const bar = h("div", { class: "bar" }, h("div", {}, this.said, this.line), this.buttons);
    const facts = { class: ["felt", board.name], tabindex: -1, "aria-label": "The table" };
    this.element = h("section", facts, this.far, this.centre, bar, this.near);
    if (onMove) this.element.onkeydown = (event) => this.walk(event);
  }

  /**
   * `shown` has the `scene` and the players' `names`, and a `deal` that is the same while cards
   * move about. It may have `asking`, the `best` moves, a `held` one, a `cover` for the centre, more
   * `buttons`, what was just `said`, and a `line` in place of the task.
   */
  show(shown) {
    const places = shown.deal === this.shown.deal ? this.places() : new Map();
    if (shown.asking !== this.shown.asking) this.chosen = [];
    if (shown.said !== this.shown.said) fill(this.said, withCards(shown.said ?? ""));
    const hadFocus = this.app.hasFocus(this.element);
    const focused = document.activeElement?.dataset.key;
    const isNewTask = shown.asking && shown.asking !== this.shown.asking;
    this.shown = shown;
    this.inHand = [];
    const { far, centre, near } = board.draw(shown.scene, this);
    fill(this.far, far);
    fill(this.centre, shown.cover ?? centre);
    fill(this.near, near);
    fill(this.buttons, this.moveButtons(), shown.buttons);
    this.tell(shown.line ?? shown.asking?.task ?? "");
    this.element.dataset.state = shown.asking ? "asking" : "watching";
    this.refocus(hadFocus, focused, isNewTask);
    if (this.app.preferences.pace && !isStill()) this.fly(places);
  }

  tell(words, isRefusal = false) {
    if (words !== this.told) fill(this.line, withCards(words));
    this.told = words;
    this.line.classList.toggle("refusal", isRefusal);
  }

  /** While a move is on its way or being shown, no other can be made. */
  get isBusy() {
    return this.element.hasAttribute("data-busy");
  }

  set isBusy(isBusy) {
    this.element.toggleAttribute("data-busy", isBusy);
  }

  get moves() {
    return this.shown.asking?.moves ?? [];
  }

  name(seat) {
    return this.shown.names[seat];
  }

  // Pieces for the board

  /** Face down without a name. One that is new on the table flies in `from` that place. */
  card(name, { key = name, from, about, badge, kinds = [] } = {}) {
    const label = [name ? spoken(name) : "a card face down", about].filter(Boolean).join(", ");
    const facts = { "data-key": key, "data-from": from, role: "img", "aria-label": label };
    const mark = badge && h("span", { class: "badge" }, badge);
    return h(
      "div",
      { class: ["card", !name && "back", ...kinds], ...facts },
      name && face(name),
      mark,
    );
  }

  ownCard(name, { from, about, badge, kinds = [] } = {}) {
    this.inHand.push(name);
    const moves = this.moves.filter((each) => each.cards.includes(name));
    const mayKnock = moves.some((each) => each.knock);
    const isBest = this.shown.best?.some((each) => each.cards.includes(name));
    const isBarred = !moves.length && this.moves.some((each) => each.cards.length && !each.draw);
    const isHeld = this.shown.held?.cards.includes(name);
    const notes = [about, mayKnock && "can knock", isBest && "the tutor's choice"];
    const mark = mayKnock ? "knock" : badge;
    const states = { legal: moves.length, barred: isBarred, best: isBest, held: isHeld };
    return h(
      "button",
      {
        type: "button",
        class: ["card", ...kinds, ...Object.keys(states).filter((state) => states[state])],
        tabindex: -1,
        "data-key": name,
        "data-from": from,
        "aria-label": [spoken(name), ...notes].filter(Boolean).join(", "),
        "aria-disabled": String(!moves.length),
        "aria-pressed": this.chosen.includes(name) && "true",
        onclick: (event) => this.pick(name, event),
      },
      face(name),
      mark && h("span", { class: ["badge", mayKnock && "knock"] }, mark),
    );
  }

  /** A place that is drawn from: the stock or the pile. */
  source(draw, label, cards) {
    const move = this.moves.find((each) => each.draw === draw);
    const isBest = this.shown.best?.some((each) => each.draw === draw);
    const facts = {
      class: ["source", move && "legal", isBest && "best"],
      "data-key": draw,
      "data-place": draw,
      "aria-label": label,
      "aria-disabled": String(!move),
    };
    return button(cards, () => (move ? this.onMove(move) : this.refuse(draw)), facts);
  }

  plate(seat, ...facts) {
    const { turn, dealer } = this.shown.scene;
    return h(
      "div",
      { class: ["plate", turn === seat && "to-move"], "data-place": `seat-${seat}` },
      h("strong", { title: this.name(seat) }, this.name(seat)),
      dealer === seat && h("span", { class: "dealer" }, "dealer"),
      facts,
    );
  }

  // Choosing a move

  refuse(what) {
    const why = this.shown.asking?.why_not[what] ?? this.shown.asking?.task;
    if (why) this.tell(why, true);
  }

  /** A finger first lifts a card, as its neighbours are so close. So does a card with two uses. */
  pick(card, event) {
    const moves = this.moves.filter((each) => each.cards.includes(card));
    const [isChosen, isTouch] = [this.chosen.includes(card), event.pointerType === "touch"];
    if (!moves.length) return this.refuse(card);
    if (event.detail > 1 && !isTouch) return;
    const size = moves[0].cards.length;
    if (size === 1 && moves.length === 1 && (isChosen || !isTouch)) return this.onMove(moves[0]);
    const others = this.chosen.filter((each) => each !== card);
    this.choose(isChosen ? others : [...others, card].slice(-size));
    if (this.chosen.length < size) return;
    const offered = this.buttons.querySelector(".primary");
    if (!offered) this.refuse("pair");
    else if (!event.detail) offered.focus();
  }

  choose(cards) {
    this.chosen = cards;
    this.show(this.shown);
  }

  knock() {
    const knocks = this.moves.filter((each) => each.knock && each.cards.length);
    const focused = knocks.find((each) => each.cards[0] === document.activeElement.dataset.key);
    if (focused || knocks.length === 1) return this.onMove(focused ?? knocks[0]);
    if (!knocks.length) return this.refuse("knock");
    this.tell("Choose the card to discard as you knock.", true);
  }

  moveButtons() {
    const isOffered = ({ cards }) =>
      cards.every((card) => this.chosen.includes(card) || !this.inHand.includes(card));
    const offered = this.moves.filter(isOffered).sort((one, other) => other.knock - one.knock);
    const buttons = offered.map((move) =>
      button(h("span", {}, withCards(capital(move.label))), () => this.onMove(move), {
        class: ["primary", this.shown.best?.includes(move) && "best"],
        key: DRAW_KEYS[move.draw] ?? (move === offered.find((each) => each.knock) && "K"),
        "data-key": move.move,
      }),
    );
    if (offered.length || !this.shown.asking?.why_not.knock) return buttons;
    const mayKnock = this.moves.some((each) => each.knock);
    const facts = { key: "K", "data-key": "knock", "aria-disabled": String(!mayKnock) };
    return button("Knock", () => this.knock(), facts);
  }

  // The keyboard

  find(selector) {
    return this.element.querySelector(selector);
  }

  /** Where the task is answered. */
  start() {
    const places = [
      ".source.legal",
      "[data-starts]",
      "button.card.legal.drawn",
      "button.card.legal",
    ];
    return places.map((each) => this.find(each)).find(Boolean);
  }

  walk(event) {
    const cards = [...this.near.querySelectorAll("button.card")];
    const at = cards.indexOf(document.activeElement);
    const next = { ArrowLeft: Math.max(at, 0) - 1, ArrowRight: at + 1, Home: 0, End: -1 }[
      event.key
    ];
    if (event.key === "Escape") return this.choose([]);
    const isEntering = event.key === "Enter" && event.target === this.element;
    const target = isEntering ? this.start() : next !== undefined && cards.at(next % cards.length);
    if (!target) return;
    event.preventDefault();
    this.makeTabStop(target);
    target.focus();
  }

  /** The hand is one stop for Tab. */
  makeTabStop(card) {
    if (!card?.matches(".card")) return;
    for (const each of this.near.querySelectorAll("button.card"))
      each.tabIndex = each === card ? 0 : -1;
  }

  /** For a player at the keys, a new task takes the focus to where it is answered. */
  refocus(hadFocus, key, isNewTask) {
    const same = key && this.find(`button[data-key="${CSS.escape(key)}"]`);
    const isLed = this.app.usesKeys && (isNewTask || this.find("[data-starts]"));
    const target = (isLed && this.start()) || same || this.element;
    this.makeTabStop(this.find("button.card.legal") ?? this.find("button.card"));
    this.makeTabStop(target);
    if (hadFocus) target.focus({ preventScroll: true });
  }

  // Movement

  places() {
    const cards = [...this.element.querySelectorAll(".card")];
    return new Map(cards.map((card) => [card.dataset.key, card.getBoundingClientRect()]));
  }

  fly(places) {
    const sources = new Map();
    for (const each of this.element.querySelectorAll("[data-place]")) {
      sources.set(each.dataset.place, each.getBoundingClientRect());
    }
    const cards = [...this.element.querySelectorAll(".card")];
    const ends = cards.map((card) => card.getBoundingClientRect());
    cards.forEach((card, at) => {
      const [known, to] = [places.get(card.dataset.key), ends[at]];
      const from = known ?? sources.get(card.dataset.from);
      if (!from || !to.width) return;
      const x = from.x + from.width / 2 - to.x - to.width / 2;
      const y = from.y + from.height / 2 - to.y - to.height / 2;
      if (Math.hypot(x, y) < 2) return;
      const start = {
        transform: `translate(${x}px, ${y}px) scale(${(known ?? to).width / to.width})`,
      };
      card.animate([start, { transform: "none" }], { ...FLIGHT, delay: places.size ? 0 : at * 14 });
    });
  }
}
