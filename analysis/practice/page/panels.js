// What stands beside the cloth, and in its place while there is nothing to show.
/** @import { Meanwhile } from "./connection.js" */
/** @import { Paper, Row, RulesInWords } from "./messages.d.ts" */
/** @import { Child } from "./page.d.ts" */
import { withCards } from "./cards.js";
import { closeButton } from "./controls.js";
import { fill, h } from "./dom.js";
import { capital } from "./words.js";

/**
 * A view's `element`, with room beside the felt for a `sheet`, a `note` and a `side`.
 * @param {Element} felt
 */
export function layoutAround(felt) {
  const [sheet, side] = [h("div", { class: "sheet" }), h("aside")];
  const note = h("div", { class: "note", "aria-live": "polite" });
  const beside = h("div", { class: "beside" }, sheet, h("div", { class: "rest" }, note, side));
  return { sheet, note, side, element: h("div", { class: "view" }, felt, beside) };
}

/**
 * The tutor's word on the position. A phone has it below the felt, which makes room.
 * @type {(note: Element, kind: string, title: string, ...children: Child[]) => void}
 */
export function showRemark(note, kind, title, ...children) {
  const close = closeButton(() => fill(note));
  fill(note, panel(`remark ${kind}`, title, close, children));
  note.scrollIntoView({ block: "nearest" });
}

/** @param {string[]} lines the earliest first */
export const logOf = (lines) => lines.map((line) => h("li", {}, withCards(line))).reverse();

export const emptyLog = () =>
  h("ol", { class: "log", tabindex: 0, "aria-label": "The play so far, latest first" });

/**
 * For the cloth. Few changes lie open.
 * @param {RulesInWords} rules
 */
export function houseRules({ title, changes }) {
  if (changes.length < 3)
    return changes.length > 0 && h("p", {}, [`${capital(title)}:`, ...changes].join(" "));
  return folded(`${changes.length} changes to the rules`, changes.join(" "));
}

/** @type {(kind: string, title: string, ...children: Child[]) => HTMLElement} */
export const panel = (kind, title, ...children) =>
  h("section", { class: ["panel", kind], "aria-label": title }, h("h2", {}, title), children);

/** @param {Child[]} children */
export const small = (...children) => h("p", { class: "small" }, children);

/** @type {(title: string, ...children: Child[]) => HTMLElement} */
export const folded = (title, ...children) => h("details", {}, h("summary", {}, title), children);

/** @param {string} words */
export const waiting = (words) => h("p", { class: "waiting" }, words);

/** @type {(element: Element, words: Child) => void} */
export const showSign = (element, words) =>
  fill(element, h("div", { class: "sign-board", role: "status" }, words));

/** @type {(element: Element) => Meanwhile} */
export const waitingIn = (element) => (words) => showSign(element, waiting(words));

/** @param {string[]} problems */
export const problemList = (problems) =>
  problems.map((each) => h("p", { class: "small problem" }, `Left out: ${each}`));

/** @type {(header: string[], rows: Child[][]) => HTMLElement} */
export function grid(header, rows) {
  const head = header.map((cell) => h("th", { scope: "col" }, cell));
  const body = rows.map(([first, ...cells]) =>
    h("tr", {}, h("th", { scope: "row" }, first), ...cells.map((cell) => h("td", {}, cell))),
  );
  return h("table", { class: "grid" }, h("thead", {}, h("tr", {}, head)), h("tbody", {}, body));
}

/**
 * Each player has a column under each title. A total that a later one replaces is struck out.
 * @type {(paper: Paper, names: string[]) => HTMLElement}
 */
export function scoreSheet({ titles, closers = [], entries, sums, footnote }, names) {
  const columns = (titles.length ? titles : [""]).flatMap(() => names);
  const hasLabels = [...entries, ...sums].some(([label]) => label);
  /** @param {number} at */
  const ruled = (at) => at % names.length === 0 && "ruled";
  /** @type {(label: Child, cells: Child) => HTMLElement} */
  const labelled = (label, cells) =>
    h("tr", {}, hasLabels && h("th", { scope: "row" }, label), cells);
  /** @type {(own: Row, next?: Row) => HTMLElement} */
  const row = ([label, ...cells], next = []) =>
    labelled(
      label,
      cells.map((cell, at) => h("td", { class: [ruled(at), !!next[at + 1] && "passed"] }, cell)),
    );
  const games = titles.map((text, at) =>
    h("th", { class: "ruled", colspan: names.length }, text, closers[at] >= 0 && " ✓"),
  );
  const players = columns.map((name, at) =>
    h("th", { class: ruled(at), scope: "col", title: name }, name),
  );
  const blank = ["", ...columns.map(() => "")];
  const lines = [...entries, blank, blank, blank].slice(0, Math.max(entries.length, 3));
  const table = h(
    "table",
    { "--columns": columns.length + Number(hasLabels) },
    h("thead", {}, titles.length > 1 && labelled("", games), labelled("", players)),
    h("tbody", {}, ...lines.map((line, at) => row(line, titles.length ? lines[at + 1] : []))),
    h("tfoot", {}, ...sums.map((line) => row(line))),
  );
  return h(
    "section",
    { class: "paper", "aria-label": "Score sheet", tabindex: 0 },
    table,
    footnote && h("p", {}, footnote),
  );
}
