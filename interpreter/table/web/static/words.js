// What has happened, in sentences: the last few on the table, all in the log, and each read out once.
import { fill, h } from "./dom.js";

const MOST_IN_THE_LOG = 400;
const MOST_NEWS = 4;

export class Words {
  news = h(".news", { "aria-hidden": "true" });
  log = h("ol.log");
  announcer = h(".unseen", { "aria-live": "polite" });

  constructor(deck) {
    this.deck = deck;
  }

  phrase(words) {
    return words.map((word) => (typeof word === "string" ? word : this.deck.inline(word.card)));
  }

  clear() {
    fill(this.log);
    fill(this.news);
  }

  tell(sentences) {
    this.log.append(...sentences.map(({ kind, words }) => h(`li.${kind}`, this.phrase(words))));
    while (this.log.children.length > MOST_IN_THE_LOG) this.log.firstChild.remove();
    this.log.scrollTop = this.log.scrollHeight;
    for (const { kind, words } of sentences) {
      // Cards and counters speak for themselves, unless a reason was given for the change.
      const isExplained = kind === "count" && this.news.lastChild?.matches(":is(.saying, .reason):not(.old)");
      // The author's own sentence says it better than the name of the row that it follows.
      if (kind === "saying" && this.news.lastChild?.matches(".reason:not(.old, :has(.count))")) this.news.lastChild.remove();
      if (isExplained) this.news.lastChild.append(" · ", h("span.count", this.phrase(words)));
      else if (["choice", "saying", "reason"].includes(kind)) this.news.append(h(`p.${kind}`, this.phrase(words)));
    }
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
