// The rules, a new match, and the settings.
/** @import { App } from "./app.js" */
/** @import { Preferences, RuleField, Value } from "./messages.d.ts" */
/** @import { Attributes, Child } from "./page.d.ts" */
import { complaint, Stale } from "./connection.js";
import { choiceOf, closeButton, entered, field, inputOf } from "./controls.js";
import { fill, h } from "./dom.js";
import { folded, grid, small } from "./panels.js";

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
  dialog.onclose = () => dialog.remove();
  app.root.append(dialog);
  dialog.showModal();
  return dialog;
}

/** @param {App} app */
export async function showRules(app) {
  const { name, brief, fields } = await app.table.ask({ do: "rules" });
  const rows = fields.map((each) => [each.meaning, String(each.value)]);
  openDialog(
    app,
    `${app.board.title}: ${name} rules`,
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
  const seats = app.state.against.map((name) => choiceOf(Object.keys(offer.strategies), name));
  const opponents = seats.map((select, at) => {
    const about = small(offer.strategies[select.value]);
    select.onchange = () => fill(about, offer.strategies[select.value]);
    return [field(app.board.opponents[at], select), about];
  });
  const rules = choiceOf(Object.keys(offer.rules), app.state.rules, { onChoose: listRules });
  const ruleList = h("div");
  /** @type {ReturnType<typeof ruleInput>[]} */
  let inputs = [];
  const seed = h("input", { inputmode: "numeric", placeholder: "drawn at random" });
  const refusal = h("p", { class: "problem", role: "alert" });

  /** @param {string} preset */
  function listRules(preset) {
    const values = Object.entries(offer.rules[preset]);
    inputs = values.map(([name, value]) => ruleInput(name, value, offer.fields[name]));
    fill(ruleList, ...inputs.map((input) => field(offer.fields[input.name].help, input)));
  }

  /** @param {Event} event */
  async function submit(event) {
    event.preventDefault();
    const changed = inputs
      .filter((input) => String(entered(input)) !== String(offer.rules[rules.value][input.name]))
      .map((input) => [input.name, entered(input)]);
    const changes = Object.fromEntries(changed);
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
    folded("Change the rules", ruleList),
    field("Seed", seed),
    small("A match that you leave stays saved, under Progress."),
    refusal,
    h("button", { class: "primary" }, "Deal"),
  );
  form.onsubmit = submit;
  const dialog = openDialog(app, "New match", form);
}

/**
 * An input that changes one of the player's preferences.
 * @type {(app: App, name: keyof Preferences, attributes?: Attributes) => HTMLInputElement}
 */
export function preference(app, name, attributes = {}) {
  const input = inputOf(app.preferences[name], attributes);
  input.onchange = () => app.prefer(name, entered(input));
  return input;
}

/** @param {App} app */
export function showSettings(app) {
  const { pace } = app.preferences;
  const paces = Object.entries(PACES);
  if (!Object.values(PACES).includes(pace)) paces.push([`${pace} seconds`, pace]);
  openDialog(
    app,
    "Settings",
    field("Your name", preference(app, "name", { maxlength: 100 })),
    small("For your next match, and to find you in the records of evenings."),
    field("Opponents move", choiceOf(paces, pace, { onChoose: (to) => app.prefer("pace", to) })),
    field("A colour for each suit", preference(app, "four_colours")),
  );
}
