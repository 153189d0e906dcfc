// The types that the page's modules share, and what they need of a game.
import type { Felt } from "./felt.js";
import type { Account, Asking, Move, Paper, Scene } from "./messages.d.ts";

/** What an element is filled with. Whatever is false or empty is left out, but for 0. */
export type Child = Node | string | number | false | null | undefined | Child[];

/** Those that are false or missing are left out. */
export interface Attributes {
  class?: string | false | (string | false | undefined)[];
  [name: string]: unknown;
}

/** What a game's board.js exports as `board`. */
export interface Board<Own extends Scene = Scene> {
  name: string;
  title: string;
  /** Its word for a deal. */
  deal: string;
  stake: string;
  /** One of the stake. */
  unit: string;
  /** What the other seats are called where a match is chosen. */
  opponents: string[];
  draw(scene: Own, felt: Felt): { far: Child; centre: Child; near: Child };
  /** In place of a plain button for each move that is `offered`. */
  moveButtons?(offered: Move[], felt: Felt): Child;
  /** Whether, among these moves, a slip of the hand is too dear to be made at one click. */
  asksTwice?(moves: Move[]): boolean;
  /** A sitting's points and stake in words. */
  account(account: Account): string;
  /** Below the score sheet. */
  standing?(paper: Paper, names: string[]): Child;
  /** What else the player knew, in a drill. */
  known(scene: Own): Child;
}

/** What the felt shows. */
export interface Shown {
  scene: Scene;
  names: string[];
  /** The same while cards move about. */
  deal: string;
  asking?: Asking;
  best?: Move[];
  held?: Move;
  /** In place of the centre. */
  cover?: Child;
  /** Beside those of the moves. */
  buttons?: Child;
  said?: string;
  /** Along the top of the cloth. */
  banner?: Child;
  isReplay?: boolean;
  /** In place of the task. */
  line?: string;
}

/** A second question, to which only some moves are the answer. The first is the likeliest. */
export interface Narrowed {
  moves: Move[];
  task: string;
  whyNot: string;
}

/** How a card looks. */
export interface Look {
  /** Follows it from scene to scene. By default, its name. */
  key?: string;
  /** The place that it flies in from, if it is new on the table. */
  from?: string;
  /** Spoken after its name. */
  about?: string;
  badge?: string;
  badgeKind?: string;
  kinds?: (string | false | undefined)[];
  /** Whether, in the player's hand, it is dimmed while only other cards can go. By default it is. */
  dims?: boolean;
}

/** Where a view is entered. */
export interface Where {
  deal?: number;
  place?: string;
  after?: string;
  kind?: string;
}
