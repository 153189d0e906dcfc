// Connects the table to its server. In a notebook, the widget's channel does that instead.
import { mount } from "./table.js";

const token = new URLSearchParams(location.search).get("token") ?? "";
const CLOSED =
  "The table has been closed. Your moves are saved: start it again, and open the new address.";

async function send(body) {
  try {
    const headers = { "Content-Type": "application/json", "X-Token": token };
    return await (await fetch("/message", { method: "POST", headers, body })).json();
  } catch {
    return { error: CLOSED };
  }
}

mount(document.body, send, document);
