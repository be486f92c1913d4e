// The sentences that report a score. They stay until the reader puts them away, or makes a move.
import { fill, h } from "./dom.js";

const SHARE_OF_THE_SCREEN = 0.3;

export class Slip {
  #lines = h("ul");
  #button = h("button", { onclick: () => this.putAway(), "data-focus": "slip" });
  element = h(".slip", { hidden: true }, this.#lines, this.#button);
  #goOn = null;

  /** `changed` redraws what is around the slip. `read` is called once the reader has put it away. */
  constructor(words, { changed, read }) {
    Object.assign(this, { words, changed, read });
  }

  get isEmpty() {
    return !this.#lines.children.length;
  }

  get isWaiting() {
    return this.#goOn !== null;
  }

  /** Waits for the reader, if these sentences would not fit below those that are there. */
  async makeRoom(sentences, isAPageOfItsOwn) {
    if (this.isEmpty) return;
    const trial = this.words.items(sentences);
    this.#lines.append(...trial);
    const fits = this.#lines.scrollHeight <= innerHeight * SHARE_OF_THE_SCREEN;
    for (const line of trial) line.remove();
    if (!fits || isAPageOfItsOwn) await this.wait();
  }

  add(sentences) {
    this.#lines.append(...this.words.items(sentences));
    this.#draw();
  }

  async wait() {
    if (this.isEmpty) return;
    await new Promise((resolve) => {
      this.#goOn = resolve;
      this.#draw();
      this.changed();
      if (!document.querySelector("dialog")) this.#button.focus({ preventScroll: true });
    });
  }

  putAway() {
    const goOn = this.#goOn;
    this.#goOn = null;
    if (!this.isEmpty) this.read();
    fill(this.#lines);
    this.#draw();
    goOn ? goOn() : this.changed();
  }

  #draw() {
    this.element.hidden = this.isEmpty;
    this.element.toggleAttribute("data-waits", this.isWaiting);
    this.#button.className = this.isWaiting ? "primary" : "quiet";
    this.#button.textContent = this.isWaiting ? "Go on" : "OK";
  }
}
