// The rules, a new match, and the settings.
/** @import { App } from "./app.js" */
/** @import { Preferences, RuleField, Value } from "./messages.d.ts" */
/** @import { Attributes, Child } from "./page.d.ts" */
import { complaint, Stale } from "./connection.js";
import { choiceOf, closeButton, entered, field, inputOf } from "./controls.js";
import { fill, h } from "./dom.js";
import { folded, grid, small } from "./panels.js";
import { capital } from "./words.js";

const PACES = { Slow: 1.5, Easy: 0.9, Brisk: 0.45, "At once": 0 };
const KEYS = [
  ["← →", "Go along your hand"],
  ["Enter", "Play or choose the card"],
  ["Tab", "Go to the next control"],
  ["Letters", "Press the button that shows that letter"],
];

/** @type {(app: App, title: string, ...children: Child[]) => HTMLDialogElement} */
function openDialog(app, title, ...children) {
  const dialog = h("dialog", { "aria-label": title });
  const close = closeButton(() => dialog.close());
  fill(dialog, h("header", {}, h("h2", {}, title), close), children);
  dialog.onclose = () => {
    dialog.remove();
    app.focusTheFelt();
  };
  app.root.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {App} app */
export async function showRules(app) {
  const asked = { of_puzzle: app.viewed === "drills" };
  const { title, changes, brief, fields } = await app.table.ask({ do: "rules", ...asked });
  const rows = fields.map((each) => [each.meaning, String(each.value)]);
  openDialog(
    app,
    `${app.board.title}: ${title}`,
    changes.length > 0 && h("ul", {}, ...changes.map((each) => h("li", {}, each))),
    Object.entries(brief).map(([title, text]) => [h("h3", {}, title), h("p", {}, text)]),
    folded("Every field of these rules", grid(["Rule", "Value"], rows)),
    folded("The keyboard", grid(["Key", "Does"], KEYS)),
  );
}

/** @type {(name: string, value: Value, about: RuleField) => HTMLInputElement | HTMLSelectElement} */
function ruleInput(name, value, { choices, range }) {
  if (choices.length) return choiceOf(choices, value, { name });
  return inputOf(value, { name, type: "number", title: typeof value !== "boolean" && range });
}

/** @param {App} app */
export async function showNewMatch(app) {
  const offer = await app.table.ask({ do: "offer" });
  const abouts = Object.assign({}, ...Object.values(offer.strategies));
  const seats = app.state.against.map((name) => {
    const groups = Object.entries(offer.strategies).map(([label, own]) =>
      h(
        "optgroup",
        { label },
        ...Object.keys(own).map((each) => h("option", { value: each }, each)),
      ),
    );
    return Object.assign(h("select", {}, groups), { value: name });
  });
  const opponents = seats.map((select, at) => {
    const about = small(abouts[select.value]);
    select.onchange = () => fill(about, abouts[select.value]);
    return [field(app.board.opponents[at], select), about];
  });
  const rules = choiceOf(
    Object.entries(offer.rules).map(([name, { title }]) => [capital(title), name]),
    app.state.rules,
    { onChoose: listRules },
  );
  const changed = small();
  const ruleList = h("div");
  /** @type {ReturnType<typeof ruleInput>[]} */
  let inputs = [];
  const seed = h("input", { inputmode: "numeric", placeholder: "drawn at random" });
  const refusal = h("p", { class: "problem", role: "alert" });

  /** @param {string} preset */
  function listRules(preset) {
    const values = Object.entries(offer.rules[preset].values);
    fill(changed, offer.rules[preset].changes.join(" "));
    inputs = values.map(([name, value]) => ruleInput(name, value, offer.fields[name]));
    fill(ruleList, ...inputs.map((input) => field(offer.fields[input.name].help, input)));
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const { values } = offer.rules[rules.value];
    const edited = inputs
      .filter((input) => String(entered(input)) !== String(values[input.name]))
      .map((input) => [input.name, entered(input)]);
    const changes = Object.fromEntries(edited);
    const wish = { against: seats.map(entered), rules: rules.value, seed: seed.value || null };
    try {
      await app.table.ask({ do: "new", at: app.state.at, changes, ...wish });
    } catch (error) {
      fill(refusal, complaint(error));
      return error instanceof Stale && app.sitDown();
    }
    dialog.close();
    app.sitDown();
  }

  listRules(rules.value);
  const form = h(
    "form",
    {},
    opponents,
    field("Rules", rules),
    changed,
    folded("Change the rules", ruleList),
    field("Seed", seed),
    small("A match that you leave stays saved, under Progress."),
    refusal,
    h("button", { class: "primary" }, "Deal"),
  );
  form.onsubmit = submit;
  form.oninput = () => fill(refusal);
  const dialog = openDialog(app, "New match", form);
}

/**
 * An input that changes one of the player's preferences. What is refused is put back.
 * @type {(app: App, name: keyof Preferences, attributes?: Attributes) => HTMLInputElement}
 */
export function preference(app, name, attributes = {}) {
  const input = inputOf(app.preferences[name], attributes);
  input.onchange = async () => {
    const problem = input.closest("dialog")?.querySelector(".problem");
    fill(problem ?? app.alert);
    try {
      await app.prefer(name, entered(input));
    } catch (error) {
      if (problem) fill(problem, complaint(error));
      else app.complain(error);
      const kept = app.preferences[name];
      Object.assign(input, typeof kept === "boolean" ? { checked: kept } : { value: kept });
    }
  };
  return input;
}

/** @param {App} app */
export function showSettings(app) {
  const { pace } = app.preferences;
  const paces = Object.entries(PACES);
  if (!Object.values(PACES).includes(pace)) paces.push([`${pace} seconds`, pace]);
  const dialog = openDialog(
    app,
    "Settings",
    field("Your name", preference(app, "name", { maxlength: 100 })),
    small("For your next match, and to find you in the records of evenings."),
    field(
      "Opponents move",
      choiceOf(paces, pace, { onChoose: (to) => app.guarded(() => app.prefer("pace", to)) }),
    ),
    field("A colour for each suit", preference(app, "four_colours")),
    field("Larger cards", preference(app, "large_cards")),
    field(
      `A ${app.board.unit}'s worth in money`,
      preference(app, "per_point", { type: "number", min: 0, step: "any" }),
    ),
    h("p", { class: "problem", role: "alert" }),
  );
  dialog.addEventListener("close", () => app.guarded(() => app.views.table.showAccount()));
}
