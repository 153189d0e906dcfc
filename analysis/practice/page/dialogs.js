// The rules, a new match, and the settings.
import { button, capital, fill, h } from "./dom.js";
import { grid } from "./panels.js";
import { board } from "./board.js";

const PACES = { Slow: 1.5, Easy: 0.9, Brisk: 0.45, "At once": 0 };
const KEYS = [
  ["← →", "Go along your hand"],
  ["Enter", "Play or choose the card"],
  ["Tab", "Go to the next control"],
  ["Letters", "Press the button that shows that letter"],
];

function openDialog(app, title, ...children) {
  const close = button("✕", () => dialog.close(), { class: "close", "aria-label": "Close" });
  const head = h("header", {}, h("h2", {}, title), close);
  const dialog = h(
    "dialog",
    { "aria-label": title, onclose: () => dialog.remove() },
    head,
    children,
  );
  app.root.append(dialog);
  dialog.showModal();
  return dialog;
}

const field = (label, input) => h("label", { class: "field" }, h("span", {}, label), input);

export function choiceOf(options, chosen, attributes = {}) {
  const option = ([label, value]) =>
    h("option", { value, selected: value === chosen && "" }, label);
  return h("select", attributes, options.map(option));
}

const namesOf = (names) => names.map((name) => [name, name]);

export async function showRules(app) {
  const { name, brief, fields } = await app.ask({ do: "rules" });
  const rows = fields.map((each) => [each.meaning, String(each.value)]);
  openDialog(
    app,
    `${board.title}: ${name} rules`,
    Object.entries(brief).map(([title, text]) => [h("h3", {}, title), h("p", {}, text)]),
    h("details", {}, h("summary", {}, "Every field of these rules"), grid(["Rule", "Value"], rows)),
    h("details", {}, h("summary", {}, "The keyboard"), grid(["Key", "Does"], KEYS)),
  );
}

function ruleInput(name, value, { choices, range }) {
  if (choices.length) return choiceOf(namesOf(choices), value, { name });
  if (typeof value === "boolean")
    return h("input", { name, type: "checkbox", checked: value && "" });
  return h("input", { name, type: "number", value, title: range });
}

const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);

export async function showNewMatch(app) {
  const offer = await app.ask({ do: "offer" });
  const seats = app.state.against.map((name) =>
    choiceOf(namesOf(Object.keys(offer.strategies)), name),
  );
  const opponent = (select, at) => {
    const about = h("p", { class: "small" }, offer.strategies[select.value]);
    select.onchange = () => fill(about, offer.strategies[select.value]);
    return [field(board.opponents[at], select), about];
  };
  const changes = h("div");
  const listRules = () => {
    const values = Object.entries(offer.rules[rules.value]);
    const about = offer.fields;
    fill(
      changes,
      values.map(([name, value]) => field(about[name].help, ruleInput(name, value, about[name]))),
    );
  };
  const rules = choiceOf(namesOf(Object.keys(offer.rules)), app.state.rules, {
    onchange: listRules,
  });
  const seed = h("input", { inputmode: "numeric", placeholder: "drawn at random" });
  const refusal = h("p", { class: "problem", role: "alert" });

  async function onsubmit(event) {
    event.preventDefault();
    const changed = [...changes.querySelectorAll("[name]")]
      .map((input) => [input.name, valueOf(input)])
      .filter(([name, value]) => String(value) !== String(offer.rules[rules.value][name]));
    const wish = { against: seats.map(valueOf), rules: rules.value, seed: seed.value || null };
    try {
      await app.ask({ do: "new", at: app.state.at, changes: Object.fromEntries(changed), ...wish });
    } catch (error) {
      fill(refusal, capital(error.message));
      return error.isStale && app.sitDown();
    }
    dialog.close();
    app.sitDown();
  }

  listRules();
  const form = h(
    "form",
    { onsubmit },
    seats.map(opponent),
    field("Rules", rules),
    h("details", {}, h("summary", {}, "Change the rules"), changes),
    field("Seed", seed),
    h("p", { class: "small" }, "A match that you leave stays saved, under Progress."),
    refusal,
    h("button", { class: "primary" }, "Deal"),
  );
  const dialog = openDialog(app, "New match", form);
}

/** An input that changes one of the player's preferences. */
export function preference(app, name, attributes) {
  const value = app.preferences[name];
  const onchange = ({ target }) => app.prefer(name, valueOf(target));
  if (attributes.options) return choiceOf(attributes.options, value, { onchange });
  const state = typeof value === "boolean" ? { type: "checkbox", checked: value && "" } : { value };
  return h("input", { ...state, onchange, ...attributes });
}

export function showSettings(app) {
  const { pace } = app.preferences;
  const own = Object.values(PACES).includes(pace) ? [] : [[`${pace} seconds`, pace]];
  openDialog(
    app,
    "Settings",
    field("Your name", preference(app, "name", { maxlength: 100 })),
    h("p", { class: "small" }, "For your next match, and to find you in the records of evenings."),
    field(
      "Opponents move",
      preference(app, "pace", { options: [...Object.entries(PACES), ...own] }),
    ),
    field("A colour for each suit", preference(app, "four_colours", {})),
  );
}
