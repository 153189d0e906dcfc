// The table in a notebook, as anywidget calls it. No server is there to fetch modules from, so this
// one imports none: the widget carries the others, and each is given an address in memory.
/** @import { Send } from "./connection.js" */
/** @import { Reply } from "./messages.d.ts" */

/**
 * @typedef {object} Page
 * @property {Record<string, string>} modules their source, by path
 * @property {string} app the path of app.js
 * @property {string} board the path of the game's board.js
 */

/**
 * @typedef {object} Model as far as it is used here
 * @property {(trait: "page") => Page} get
 * @property {(event: "msg:custom", hear: (heard: { id: string, reply: Reply }) => void) => void} on
 * @property {(message: { id: string, text: string }) => void} send
 */

const SILENCE =
  "The notebook's kernel does not answer. If it is busy, wait. If it has stopped or restarted, " +
  "run this cell again: your moves are saved.";
const IMPORT = /^(import [^"]*")([^"]+)/gm;

/**
 * Nothing is relative to an address in memory, so each import is pointed at its module's own.
 * Modules that import each other could not be; Biome refuses them.
 * @param {Page} page
 */
async function load({ modules, app, board }) {
  /** @type {Record<string, string>} */
  const addresses = {};
  /** @type {(path: string) => string} */
  function addressOf(path) {
    if (!(path in modules)) throw new Error(`the table has no module ${path}`);
    if (!(path in addresses)) {
      const source = modules[path].replace(IMPORT, (_, start, relative) => {
        return start + addressOf(new URL(relative, `file://${path}`).pathname);
      });
      addresses[path] = URL.createObjectURL(new Blob([source], { type: "text/javascript" }));
    }
    return addresses[path];
  }
  try {
    return await Promise.all([app, board].map((path) => import(addressOf(path))));
  } finally {
    Object.values(addresses).forEach(URL.revokeObjectURL);
  }
}

/**
 * All views of a widget hear all replies.
 * @type {(model: Model) => Send}
 */
function channel(model) {
  /** @type {Map<string, (reply: Reply) => void>} */
  const pending = new Map();
  const own = Math.random();
  let sent = 0;
  model.on("msg:custom", ({ id, reply }) => {
    pending.get(id)?.(reply);
    pending.delete(id);
  });
  return (text) =>
    new Promise((resolve) => {
      const id = `${own}/${sent++}`;
      pending.set(id, resolve);
      model.send({ id, text });
    });
}

/** @param {{ model: Model, el: HTMLElement }} view */
async function render({ model, el }) {
  const [app, { board }] = await load(model.get("page"));
  /** @type {typeof import("./app.js")} */ (app).mount(board, el, channel(model), {
    silence: SILENCE,
  });
}

export default { render };
