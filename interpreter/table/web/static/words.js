// What has happened, in sentences: the last few on the table, all in the log, and each read out once.
import { counted, fill, h } from "./dom.js";

const MOST_NEWS = 4;

export class Words {
  news = h(".news", { "aria-hidden": "true" });
  log = h("ol.log", { tabindex: 0 });
  announcer = h(".unseen", { "aria-live": "polite" });
  #first = 0; // the first move that the log has

  /** `askForEarlier` is given the first move that the log has. */
  constructor(deck, askForEarlier) {
    Object.assign(this, { deck, askForEarlier });
  }

  phrase(words) {
    return words.map((word) => (typeof word === "string" ? word : this.deck.inline(word.card)));
  }

  items(sentences) {
    return sentences.map(({ kind, words }) => h(`li.${kind}`, this.phrase(words)));
  }

  clear(first = 0) {
    fill(this.log);
    fill(this.news);
    this.#begin(first);
  }

  /** Gives a function that puts the log back as it is now. */
  setAside() {
    const [lines, first] = [[...this.log.children], this.#first];
    return () => {
      this.clear();
      fill(this.log, lines);
      this.#first = first;
    };
  }

  addEarlier({ first, before, told }) {
    if (before !== this.#first) return;
    this.log.firstChild.replaceWith(...this.items(told));
    this.#begin(first);
  }

  #begin(first) {
    this.#first = first;
    const label = `The log leaves out the first ${counted(Math.max(first - 1, 1), "move")}. Show more`;
    if (first) this.log.prepend(h("li.earlier", h("button", { onclick: () => this.askForEarlier(first) }, label)));
  }

  tell(sentences, isNews = true) {
    this.log.append(...this.items(sentences));
    this.log.scrollTop = this.log.scrollHeight;
    if (!isNews) return;
    this.news.append(...sentences.filter(({ kind }) => kind !== "turn").map(({ kind, words }) => h(`p.${kind}`, this.phrase(words))));
    while (this.news.children.length > MOST_NEWS) this.news.firstChild.remove();
  }

  /** Fades the news so far, but for its last lines. */
  age(fresh = 0) {
    for (const line of [...this.news.children].slice(0, -fresh || undefined)) line.classList.add("old");
  }

  announce(sentences) {
    for (const { words } of sentences) {
      this.announcer.append(h("p", words.map((word) => (typeof word === "string" ? word : this.deck.spoken(word.card)))));
    }
    while (this.announcer.children.length > Math.max(sentences.length, 20)) this.announcer.firstChild.remove();
  }
}
