// Calls to the server, and the table's socket.
import { hostKey } from "./memory.js";

export async function call(path, body) {
  let response;
  try {
    response = await fetch(`/api/${path}`, { headers: hostKey() ? { authorization: `Bearer ${hostKey()}` } : {}, ...(body && { method: "POST", body: JSON.stringify(body) }) });
  } catch {
    throw new Error("The server does not answer. Is it still running?");
  }
  const answer = await response.json().catch(() => ({ error: "The server failed. Its terminal says why." }));
  if (!response.ok) throw Object.assign(new Error(answer.error), { status: response.status });
  return answer;
}

const NOT_WELCOME = 4000;
const PING_EVERY = 10_000;

/** Stays connected. A move is kept, and sent again, until the server has answered it. */
export class Line {
  #socket;
  #unanswered = null;
  #failures = 0;
  #heard = true;

  constructor(key, onMessage, onLost) {
    Object.assign(this, { key, onMessage, onLost });
    this.#connect();
    setInterval(() => this.#ping(), PING_EVERY);
  }

  send(message) {
    if (message.type === "move") this.#unanswered = message;
    if (this.#socket?.readyState === WebSocket.OPEN) this.#socket.send(JSON.stringify(message));
  }

  get isAwaitingAnswer() {
    return this.#unanswered !== null;
  }

  #connect() {
    this.#heard = true;
    this.#socket = new WebSocket(`${location.origin.replace("http", "ws")}/socket/${this.key}`);
    this.#socket.onmessage = (event) => this.#receive(JSON.parse(event.data));
    this.#socket.onclose = (event) => this.#lose(event.code === NOT_WELCOME);
  }

  #receive(message) {
    this.#heard = true;
    const move = this.#unanswered;
    if (message.type === "table") this.#failures = 0;
    if (move && message.type === "table" && message.number === move.number && !message.end) this.send(move);
    else if (["table", "turn", "late", "refused"].includes(message.type)) this.#unanswered = null;
    this.onMessage(message);
  }

  #lose(isFinal) {
    this.#socket.onmessage = this.#socket.onclose = null;
    this.#socket.close();
    this.#socket = null;
    this.onLost(isFinal);
    if (!isFinal) setTimeout(() => this.#connect(), Math.min(250 * 2 ** this.#failures++, 3000));
  }

  // A phone that slept or changed networks may hold a socket that is dead but never closes.
  #ping() {
    if (!this.#socket) return;
    if (!this.#heard) return this.#lose(false);
    this.#heard = false;
    this.send({ type: "ping" });
  }
}
