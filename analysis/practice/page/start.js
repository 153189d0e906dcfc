// Connects the table to its server. In a notebook, widget.js does that instead.
import { mount } from "./app.js";

const token = new URLSearchParams(location.search).get("token") ?? "";
const CLOSED =
  "The table has been closed. Your moves are saved: start it again, and open the new address.";

/** @param {string} body */
async function send(body) {
  try {
    const headers = { "Content-Type": "application/json", "X-Token": token };
    return await (await fetch("/message", { method: "POST", headers, body })).json();
  } catch {
    return { error: CLOSED };
  }
}

const { board } = await import(String(document.body.dataset.board));
mount(board, document.body, send, { keyboard: document });
