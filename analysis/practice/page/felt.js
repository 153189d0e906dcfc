// The cloth with its cards. It draws scenes, and turns clicks and keys into one of the legal
// moves that the table has listed. The game's board.js says where things lie.
/** @import { App } from "./app.js" */
/** @import { Meanwhile } from "./connection.js" */
/** @import { Asking, Move } from "./messages.d.ts" */
/** @import { Child, Look, Narrowed, Shown } from "./page.d.ts" */
import { face, spoken, withCards } from "./cards.js";
import { button } from "./controls.js";
import { allOf, fill, focusedKey, h } from "./dom.js";
import { fly, placesIn } from "./flight.js";
import { capital, listed } from "./words.js";

/** Where a task is answered: at the first of these that is there. */
const STARTS = [".source.legal", "[data-starts]", "button.card.legal.drawn", "button.card.legal"];

/** @type {(asking: Asking, names: string[]) => Move[]} */
export const movesNamed = (asking, names) =>
  asking.moves.filter(({ move }) => names.includes(move));

/** @type {(kind: string | false, label: string, cards: Element[]) => Child} */
export const cardGroup = (kind, label, cards) =>
  cards.length > 0 &&
  h("div", { class: ["group", kind], role: "group", "aria-label": label }, cards);

/** @param {Child} groups */
export const ownHand = (groups) =>
  h("div", { class: "hand", role: "group", "aria-label": "Your hand" }, groups);

/** @param {Look} look */
const badgeOf = ({ badge, badgeKind }) =>
  badge && h("span", { class: ["badge", badgeKind] }, badge);

export class Felt {
  /** @type {Shown} */
  shown = { scene: { turn: null, dealer: 0 }, names: [], deal: "" };
  /** @type {string[]} the player's cards, as the board has laid them out */
  inHand = [];
  /** @type {string[]} those of them that are lifted */
  chosen = [];
  /** @type {Narrowed | undefined} */
  narrowed;
  told = "";
  banner = h("div", { class: "banner" });
  line = h("p", { class: "task", role: "status" });
  said = h("p", { class: "said", "aria-live": "polite" });
  buttons = h("div", { class: "buttons" });
  far = h("div", { class: "across" });
  centre = h("div", { class: "centre" });
  near = h("div", { class: "near" });

  /**
   * @param {App} app
   * @param {(move: Move) => unknown} [onMove] without it, the felt is only looked at
   */
  constructor(app, onMove) {
    this.app = app;
    this.onMove = onMove ?? (() => {});
    const bar = h("div", { class: "bar" }, h("div", {}, this.said, this.line), this.buttons);
    const facts = { class: ["felt", app.board.name], tabindex: -1, "aria-label": "The table" };
    this.element = h("section", facts, this.banner, this.far, this.centre, bar, this.near);
    if (onMove) this.element.onkeydown = (event) => this.walk(event);
  }

  /** @param {Shown} shown */
  show(shown, state = shown.asking ? "asking" : "watching") {
    const places = shown.deal === this.shown.deal ? placesIn(this.element) : new Map();
    const isOtherTask = shown.asking !== this.shown.asking;
    if (isOtherTask) [this.chosen, this.narrowed] = [[], undefined];
    if (shown.said !== this.shown.said) fill(this.said, withCards(shown.said ?? ""));
    const [hadFocus, focused] = [this.app.hasFocus(this.element), focusedKey()];
    this.shown = shown;
    this.inHand = [];
    const { far, centre, near } = this.app.board.draw(shown.scene, this);
    fill(this.banner, shown.banner);
    this.element.classList.toggle("replay", Boolean(shown.isReplay));
    fill(this.far, far);
    fill(this.centre, shown.cover ?? centre);
    fill(this.near, near);
    fill(this.buttons, this.moveButtons(), shown.buttons);
    this.tell(shown.line ?? (this.narrowed ?? shown.asking)?.task ?? "");
    this.element.dataset.state = state;
    this.refocus(hadFocus, focused, isOtherTask && Boolean(shown.asking));
    if (this.app.preferences.pace) fly(this.element, places);
  }

  /** @param {string} words */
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

  /**
   * So a second click does nothing.
   * @param {(meanwhile: Meanwhile) => Promise<void>} work
   * @param {() => unknown} [catchUp] as for `App.complain`
   */
  async oneAtATime(work, catchUp) {
    if (this.isBusy) return;
    this.isBusy = true;
    try {
      await work((words) => this.tell(words));
    } catch (error) {
      await this.app.complain(error, catchUp);
    } finally {
      this.isBusy = false;
    }
  }

  get moves() {
    return (this.narrowed ?? this.shown.asking)?.moves ?? [];
  }

  /** @param {string} card */
  movesWith(card) {
    return this.moves.filter((each) => each.cards.includes(card));
  }

  /** @param {number} seat */
  name(seat) {
    return this.shown.names[seat];
  }

  // Pieces for the board

  /**
   * @param {string | null} name without one, it lies face down
   * @param {Look} look
   */
  card(name, look) {
    const facts = {
      class: ["card", !name && "back", ...(look.kinds ?? [])],
      "data-key": look.key ?? name,
      "data-from": look.from,
      role: "img",
      "aria-label": listed(name ? spoken(name) : "a card face down", look.about),
    };
    return h("div", facts, name && face(name), badgeOf(look));
  }

  /** @type {(seat: number, count: number, from: string) => HTMLElement[]} */
  backs(seat, count, from) {
    const keys = Array.from({ length: count }, (_, at) => `back-${seat}-${at}`);
    return keys.map((key) => this.card(null, { key, from }));
  }

  /** @type {(name: string, look: Look) => HTMLElement} */
  ownCard(name, look) {
    this.inHand.push(name);
    const { kinds = [], dims = true } = look;
    const isLegal = this.movesWith(name).length > 0;
    const isBest = this.shown.best?.some((each) => each.cards.includes(name));
    const states = [
      isLegal && "legal",
      !isLegal && dims && this.moves.some((each) => each.cards.length) && "barred",
      isBest && "best",
      this.shown.held?.cards.includes(name) && "held",
    ];
    const facts = {
      type: "button",
      class: ["card", ...kinds, ...states],
      tabindex: -1,
      "data-key": name,
      "data-from": look.from,
      "aria-label": listed(spoken(name), look.about, isBest && "the tutor's choice"),
      "aria-disabled": String(!isLegal),
      "aria-pressed": this.chosen.includes(name) && "true",
    };
    const card = h("button", facts, face(name), badgeOf(look));
    card.addEventListener("click", (event) => this.pick(name, event));
    return card;
  }

  /** @type {(seat: number, ...facts: Child[]) => HTMLElement} */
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

  /** @type {(move: Move, key?: string) => HTMLElement} */
  moveButton(move, key) {
    return button(h("span", {}, withCards(capital(move.label))), () => this.onMove(move), {
      class: ["primary", this.shown.best?.includes(move) && "best"],
      key,
      "data-key": move.move,
    });
  }

  // Choosing a move

  /** @param {string} what a card, or whatever else the table has a reason against */
  refuse(what) {
    const { asking } = this.shown;
    const why = asking?.why_not[what] ?? this.narrowed?.whyNot ?? asking?.task;
    if (why) this.tell(why, true);
  }

  /**
   * A finger first lifts a card, as its neighbours are so close. So does a card with two uses.
   * @param {string} card
   * @param {MouseEvent} event
   */
  pick(card, event) {
    const moves = this.movesWith(card);
    const [isChosen, { isTouch }] = [this.chosen.includes(card), this.app];
    if (!moves.length) return this.refuse(card);
    if (event.detail > 1 && !isTouch) return;
    const size = moves[0].cards.length;
    const isPlain = size === 1 && moves.length === 1 && !this.app.board.asksTwice?.(this.moves);
    if (isPlain && (isChosen || !isTouch)) return this.onMove(moves[0]);
    const others = this.chosen.filter((each) => each !== card);
    this.choose(isChosen ? others : [...others, card].slice(-size));
    if (this.chosen.length < size) return;
    const offered = allOf(this.buttons, ".primary").at(0);
    if (!offered && size > 1) this.refuse("pair");
    else if (!event.detail) offered?.focus();
  }

  /** @param {string[]} cards */
  choose(cards) {
    this.chosen = cards;
    this.show(this.shown);
  }

  /** @param {Narrowed | undefined} narrowed */
  narrow(narrowed) {
    this.narrowed = narrowed;
    this.choose([]);
    const card = narrowed && this.find(`button[data-key="${narrowed.moves[0].cards[0]}"]`);
    this.makeTabStop(card);
    card?.focus({ preventScroll: true });
  }

  /** A move is offered once those of its cards that are in the hand are lifted. */
  moveButtons() {
    const offered = this.moves.filter(({ cards }) =>
      cards.every((card) => this.chosen.includes(card) || !this.inHand.includes(card)),
    );
    const own = this.app.board.moveButtons?.(offered, this);
    return own ?? offered.map((move) => this.moveButton(move));
  }

  // The keyboard

  focus() {
    this.element.focus({ preventScroll: true });
  }

  /** @param {string} selector */
  find(selector) {
    return allOf(this.element, selector).at(0);
  }

  start() {
    return STARTS.map((each) => this.find(each)).find(Boolean);
  }

  /** @param {KeyboardEvent} event */
  walk(event) {
    const cards = allOf(this.near, "button.card");
    const at = cards.findIndex((each) => each.matches(":focus"));
    /** @type {Record<string, number | undefined>} */
    const places = { ArrowLeft: Math.max(at, 0) - 1, ArrowRight: at + 1, Home: 0, End: -1 };
    const next = places[event.key];
    if (event.key === "Escape") return this.narrow(undefined);
    const isEntering = event.key === "Enter" && event.target === this.element;
    const target = isEntering ? this.start() : next !== undefined && cards.at(next % cards.length);
    if (!target) return;
    event.preventDefault();
    this.makeTabStop(target);
    target.focus();
  }

  /**
   * The hand is one stop for Tab.
   * @param {Element} [card]
   */
  makeTabStop(card) {
    if (!card?.matches(".card")) return;
    for (const each of allOf(this.near, "button.card")) each.tabIndex = each === card ? 0 : -1;
  }

  /**
   * For a player at the keys, a new task takes the focus to where it is answered.
   * @type {(hadFocus: boolean, key: string | null | undefined, isNewTask: boolean) => void}
   */
  refocus(hadFocus, key, isNewTask) {
    const same = key && this.find(`button[data-key="${CSS.escape(key)}"]`);
    const isLed = this.app.usesKeys && (isNewTask || this.find("[data-starts]"));
    const target = (isLed && this.start()) || same || this.element;
    this.makeTabStop(this.find("button.card.legal") ?? this.find("button.card"));
    this.makeTabStop(target);
    if (hadFocus) target.focus({ preventScroll: true });
  }
}
