// After the game: the result, and the replay.
import { capital, fill, h } from "./dom.js";
import { askForANote } from "./note.js";

export function result(game, end, { key, mayDeal, hasRematch, rematch, replay }) {
  const mayAsk = hasRematch || (mayDeal && (game.seat !== null || game.bots.every(Boolean)));
  const file = `${game.name.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, "_")}.json`;
  const score = (points, seat) => h("li", { "data-won": end.winners.includes(seat) }, game.names[seat], " ", h("b", points));
  return h(
    ".result",
    h("h2", end.text),
    end.fault && h("pre.problem", end.fault),
    end.scores && game.score && h("ul.scores", { "aria-label": "Scores" }, h("li", `${capital(game.score)}:`), end.scores.map(score)),
    end.tie_break && h("p", end.tie_break),
    h(
      ".buttons",
      mayAsk && h("button.primary", { onclick: () => rematch(), "data-focus": "rematch" }, hasRematch ? "Join the rematch" : "Rematch"),
      h("button", { onclick: replay, "data-focus": "replay" }, "Replay"),
      game.seat !== null && h("button", { onclick: () => askForANote(key), "data-focus": "note" }, "Rate it"),
      !end.by_the_host && h("a.button", { href: `/api/tables/${key}/record`, download: file }, "Record"),
    ),
  );
}

const BETWEEN_MOVES = 700;

/** Steps through a finished game. It asks for one move at a time, and for the next once that has been shown. */
export class Replay {
  number = 0;
  #wanted = 0; // the last that was asked for
  #isRunning = true;
  #timer;

  constructor(moves, { ask, leave }) {
    this.moves = moves;
    this.ask = (number) => {
      this.#wanted = number;
      ask(number);
    };
    this.position = h("span.position");
    this.toggle = h("button.primary", { onclick: () => this.#run(!this.#isRunning) }, "Pause");
    this.slider = h("input", { type: "range", min: 0, max: moves, value: 0, "aria-label": "Move", onchange: () => this.#jump(Number(this.slider.value)) });
    this.element = h(
      ".replay",
      h("label", this.position, this.slider),
      h(
        ".buttons",
        h("button", { onclick: () => this.#jump(this.#wanted - 1) }, "Back"),
        this.toggle,
        h("button", { onclick: () => this.#jump(this.#wanted + 1) }, "Next"),
        h("button.quiet", { onclick: leave }, "Done"),
      ),
    );
    ask(0);
  }

  shown(number) {
    this.slider.value = this.number = number;
    fill(this.position, `Move ${number} of ${this.moves}`);
    this.stop();
    if (number === this.moves) this.#run(false);
    if (this.#isRunning && number === this.#wanted) this.#timer = setTimeout(() => this.ask(number + 1), BETWEEN_MOVES);
  }

  stop() {
    clearTimeout(this.#timer);
  }

  #run(isRunning) {
    this.#isRunning = isRunning;
    this.toggle.textContent = isRunning ? "Pause" : "Play";
    this.stop();
    if (isRunning) this.ask((this.number + 1) % (this.moves + 1));
  }

  #jump(number) {
    this.#run(false);
    this.ask(Math.max(0, Math.min(number, this.moves)));
  }
}
