// The talk with the table, which knows the rules and keeps the match.
/** @import { Done, Message, Reply } from "./messages.d.ts" */
import { pause } from "./dom.js";
import { capital } from "./words.js";

/** @typedef {(text: string) => Promise<Reply>} Send carries a message to the table */
/** @typedef {(words: string) => unknown} Meanwhile shows what the table is busy with */

const ASKING_AGAIN = 0.06; // seconds
const PATIENCE = 4_000; // milliseconds

/** The message was about a state that the table has left. */
export class Stale extends Error {}

/** @param {unknown} error */
export const complaint = (error) => capital(error instanceof Error ? error.message : String(error));

export class Connection {
  /**
   * @param {Send} send
   * @param {(isSilent: boolean) => void} onSilence
   */
  constructor(send, onSilence) {
    this.send = send;
    this.onSilence = onSilence;
  }

  /** @param {object} message */
  async #reply(message) {
    const timer = setTimeout(() => this.onSilence(true), PATIENCE);
    const reply = await this.send(JSON.stringify(message));
    clearTimeout(timer);
    this.onSilence(false);
    return reply;
  }

  /**
   * Asks again while the table is busy. Gives nothing if the answer is no longer wanted.
   * @template {keyof Done} Action
   * @param {() => boolean} isWanted
   * @param {Message<Action>} message
   * @param {Meanwhile} [meanwhile]
   */
  async askWhile(isWanted, message, meanwhile) {
    for (let said; ; await pause(ASKING_AGAIN)) {
      const { done, busy, error, is_stale } = await this.#reply(message);
      if (!isWanted()) return null;
      if (error) throw is_stale ? new Stale(error) : new Error(error);
      if (done) return /** @type {Done[Action]} */ (done);
      if (busy && busy !== said) meanwhile?.(busy);
      said = busy;
    }
  }

  /**
   * @template {keyof Done} Action
   * @param {Message<Action>} message
   * @param {Meanwhile} [meanwhile]
   */
  async ask(message, meanwhile) {
    return /** @type {Done[Action]} */ (await this.askWhile(() => true, message, meanwhile));
  }
}
