// A card with all that is on it: its counters, and the cards that lie on it.
import { capital, h, range, showDialog } from "./dom.js";
import { keyOn } from "./scene.js";

const MOST_BACKS = 3;

const pilesOn = (card) => Object.entries(card.zones ?? {}).filter(([, pile]) => pile.count > 0);
/** Equal for copies that may lie on one another. One that a counter holds keeps to itself. */
const lookOf = ({ name, turned, shows, counters, whose, held, number }) => JSON.stringify([name, turned, shows, counters, whose, held && number]);

export class Pieces {
  constructor(deck) {
    this.deck = deck;
  }

  /** A row of a pile, in which null is a back. An id outlasts a redraw, so that cards can slide. */
  row(key, cards, isBare = false) {
    const seen = new Map();
    return cards.map((card) => {
      const element = card ? this.deck.card(card.name, card) : this.deck.back(key);
      seen.set(card?.name, (seen.get(card?.name) ?? 0) + 1);
      Object.assign(element.dataset, { id: `${key}|${card?.name ?? ""}|${seen.get(card?.name)}`, at: key, index: card?.index });
      if (card && !pilesOn(card).length) element.dataset.look = lookOf(card);
      return card && !isBare ? this.#laden(element, key, card) : element;
    });
  }

  #laden(element, key, card) {
    const chips = this.deck.chips(card).map((chip) => h("span", chip));
    if (card.number) chips.unshift(h("span.number", `#${card.number}`));
    const piles = pilesOn(card).map(([zone, { count, cards }]) => {
      const place = keyOn(zone, key, card);
      const backs = range(Math.min(count - cards.length, MOST_BACKS)).map(() => null);
      if (count > cards.length) chips.push(h("span", `${zone.replaceAll("_", " ")} ${count}`));
      return h(".tucked", { "data-place": place, role: "group", "aria-label": `On ${this.deck.spoken(card.name)}` }, this.row(place, [...cards, ...backs]));
    });
    if (!chips.length && !piles.length && !card.turned) return element;
    return h(".piece", element, piles, chips.length > 0 && h(".marks", { "aria-hidden": "true" }, chips));
  }

  /** Shows the cards large enough to read, each followed by those on it. */
  inspect(title, cards, columns) {
    showDialog(title, h("ul.gallery", { "--columns": columns, "data-grid": columns > 0 }, cards.flatMap((card) => this.#enlarged(card))));
  }

  #enlarged(card, note) {
    const isOrdinary = this.deck.isOrdinary(card.name);
    const details = [note, this.deck.details(card.name, card)].filter(Boolean).join(". ");
    const onIt = pilesOn(card).flatMap(([zone, pile]) => pile.cards.flatMap((each) => this.#enlarged(each, `${capital(zone.replaceAll("_", " "))} of ${card.name}`)));
    return [h("li", { "data-custom": !isOrdinary }, this.deck.card(card.name, card), h("small", { "aria-hidden": !isOrdinary && "true" }, details)), ...onIt];
  }
}
