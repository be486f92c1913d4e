// A strip above the table while the expert learns the game, or after it has failed to.
import { fill, h } from "./dom.js";

export class Learning {
  #headline = h("p", { role: "status" });
  #detail = h(".detail");
  #news = null;
  element = h("section.learning", { hidden: true, "aria-label": "The expert's learning" }, this.#headline, this.#detail);

  /** Takes a `learning` message, or null to hide the strip. Says whether more than the progress has changed. */
  show(message) {
    const news = message?.state === "ready" ? null : message;
    const isNew = news?.state !== this.#news?.state;
    this.#news = news;
    this.element.hidden = !news;
    if (news?.state === "failed") {
      fill(this.#headline, h("strong", "The expert could not learn this game."), " ", news.text);
      fill(this.#detail, h("button", { onclick: () => location.reload() }, "Try again"));
    } else if (news) {
      if (isNew) fill(this.#headline, h("strong", "The expert is learning this game."), " That happens once, and takes up to a few minutes.");
      const stage = news.percent ? `${news.text}: ${news.percent}%` : `${news.text}…`;
      fill(this.#detail, h("progress", { max: 100, value: news.percent, "aria-label": news.text }), h("span", stage));
    }
    return isNew;
  }

  /** Why this seat does not move yet, if the learning is why. */
  excuse(seat, name) {
    if (!this.#news?.seats.includes(seat)) return null;
    return this.#news.state === "failed" ? `${name} cannot play.` : `${name} will move once it has learned the game…`;
  }
}
