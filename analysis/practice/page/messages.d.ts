// What the table replies to the page. The actions are those of ../table.py.

/** `done`, or `busy` with words to show meanwhile, or an `error`. */
export interface Reply {
  done?: unknown;
  busy?: string;
  error?: string;
  is_stale?: boolean;
}

/** What is `done`, by the action that a message names as `do`. */
export interface Done {
  look: State;
  move: State;
  keep: State;
  take_back: State;
  next: State;
  hint: Hint;
  review: Review;
  steps: { steps: Step[] };
  offer: Offer;
  new: object;
  open: object;
  again: object;
  account: Account;
  forget: object;
  rules: RulesInWords & {
    brief: Record<string, string>;
    fields: { meaning: string; value: Value }[];
  };
  prefer: Preferences;
  progress: Progress;
  drill: Puzzle;
  solve: Puzzle;
}

export type Message<Action extends keyof Done> = { do: Action; [detail: string]: unknown };
export type Value = string | number | boolean;

export interface RulesInWords {
  name: string;
  title: string;
  changes: string[];
}

// The match

/** Of the sitting's finished matches. */
export interface Account {
  matches: number;
  points: number;
  stake: number;
  money: number;
}

/** What all games' scenes have. The rest is for the game's board. */
export interface Scene {
  turn: number | null;
  dealer: number;
}

export interface Frame {
  scene: Scene;
  said: string;
  by: number | null;
}

/** A game's board may know more of its moves. */
export interface Move {
  move: string;
  label: string;
  cards: string[];
}

export interface Asking {
  task: string;
  /** By the card or the place that cannot be chosen. */
  why_not: Record<string, string | undefined>;
  moves: Move[];
}

/** A label, and then the cells. */
export type Row = (string | number)[];

export interface Paper {
  titles: string[];
  /** By title, the seat that has won that column, or less than 0. */
  closers?: number[];
  entries: Row[];
  sums: Row[];
  footnote?: string;
}

export interface Outcome {
  title: string;
  lines: string[];
}

export interface Preferences {
  name: string;
  tutor: boolean;
  limit: number;
  pace: number;
  four_colours: boolean;
  large_cards: boolean;
  per_point: number;
}

export interface State {
  at: string;
  match: string;
  file: string;
  rules: string;
  rules_in_words: RulesInWords;
  seed_hash: string;
  /** Once the match is over. */
  seed: string | null;
  names: string[];
  against: string[];
  deal: number;
  is_over: boolean;
  one_deal: boolean;
  source: string;
  frames: Frame[];
  earlier: string[];
  scene: Scene;
  paper: Paper;
  /** Until the deal is over. */
  asking: Asking | null;
  held: (Verdict & { move: string; best: string[] }) | null;
  outcomes: Outcome[];
  preferences: Preferences;
}

export interface RuleField {
  help: string;
  choices: string[];
  range: string;
}

export interface Offer {
  /** By group and name, what each is like. */
  strategies: Record<string, Record<string, string>>;
  rules: Record<string, RulesInWords & { values: Record<string, Value> }>;
  fields: Record<string, RuleField>;
}

// The tutor

/** One move beside the best. */
export interface Verdict {
  played: string;
  better: string;
  is_best: boolean;
  too_close: boolean;
  cost: string;
  unit: string;
  why: string[];
}

export interface Hint {
  better: string;
  best: string[];
  why: string[];
  rivals: Verdict[];
  unit?: string;
}

export type Aid = "unaided" | "hinted" | "taken back" | "seen before";

/** The move that the player first chose at a decision. */
export interface Choice extends Verdict {
  deal: number;
  place: string;
  aid: Aid;
}

export interface Step extends Frame {
  choice: Choice | null;
}

/** Per decision. */
export interface Loss {
  decisions: number;
  text: string;
  mean: number;
  low: number;
  high: number;
}

export interface Losses {
  by_aid: Partial<Record<Aid, Loss>>;
  first_choices: Loss;
  grade: string;
  yardsticks: Record<string, string>;
}

export interface Review extends Losses {
  luck: string;
  unit: string;
  mistakes: Choice[];
  method: string;
}

// Drills and progress

export interface Folder {
  folder: string;
  problems: string[];
}

export interface Puzzle extends Folder {
  at: string;
  about: string;
  /** That was asked for. */
  kind: string | null;
  rules_in_words: RulesInWords;
  past: string[];
  is_own: boolean;
  names: string[];
  scene: Scene;
  asking: Asking;
  answer: (Verdict & { best: string[]; is_right: boolean; hint: Hint }) | null;
  kinds: Record<string, string>;
  open: number;
  solved: number;
}

export interface Match extends Losses {
  match: string;
  begun: string;
  against: string;
  is_evening: boolean;
  can_go: boolean;
  is_again: boolean;
  result: string;
}

/** The kind of decision that costs most. */
export interface WorkOn {
  kind: string;
  decisions: number;
  loss: string;
  is_clear: boolean;
  trend: string;
}

export interface UnderRules {
  rules: RulesInWords;
  matches: Match[];
  work_on: WorkOn | null;
}

export interface Progress extends Folder {
  by_rules: UnderRules[];
  kinds: Record<string, string>;
  unit: string;
  unjudged: number;
}
