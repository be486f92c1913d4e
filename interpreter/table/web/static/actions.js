// One's own turn: makes cards, slots and players tappable, and offers the rest as buttons.
import { amountForm } from "./amount.js";
import { SIGNS } from "./cards.js";
import { cardsOf, isACard, isASeat, seatToken, tokenOf } from "./choice.js";
import { focusOnTheMove } from "./keyboard.js";
import { capital, counted, either, grouped, h, without } from "./dom.js";

const MOST_BUTTONS = 3; // of one option; more are asked for an argument at a time
const MOST_SUGGESTED = 6; // moves that the picked cards are only a part of
const MOST_CHIPS = 26;
const smallPrint = matchMedia("(max-width: 759px), (max-height: 480px)");

export class Actions {
  constructor(choice, scene, deck, { play, redraw }) {
    Object.assign(this, { choice, scene, deck, play, redraw });
  }

  /** Wakes what is on offer on the table, and gives the bar's content. */
  draw(felt) {
    const drawn = [];
    const awake = this.choice.awake();
    for (const card of felt.querySelectorAll(".card[data-name][data-id]")) {
      const token = this.choice.tokenAt(card.dataset);
      if (!awake.has(token)) continue;
      drawn.push(token);
      card.closest("[data-place]").classList.add("offering");
      card.replaceWith(this.#tappable(asButton(card), card.dataset.id, token));
    }
    for (const seat of felt.querySelectorAll("[data-seat]")) {
      const token = seatToken(seat.dataset.seat);
      if (!awake.has(token)) continue;
      const cover = h("button.cover", { "aria-label": this.scene.game.names[seat.dataset.seat] });
      seat.querySelector(".plate").append(this.#tappable(cover, token, token));
    }
    for (const slot of felt.querySelectorAll("[data-slot]")) {
      if (!awake.has(slot.dataset.slot) || slot.querySelector("button")) continue;
      const cards = [...slot.querySelectorAll("[data-name]")].map((card) => card.getAttribute("aria-label"));
      const label = [slot.getAttribute("aria-label"), ...cards].join(", ");
      slot.append(this.#tappable(h("button.cover", { "aria-label": label }), slot.dataset.slot, slot.dataset.slot));
      drawn.push(slot.dataset.slot);
    }
    const isBegun = this.choice.picked.size > 0 || this.choice.narrowed;
    const piles = isBegun ? [] : this.#wakePiles(felt);
    return [
      h("p.prompt", this.#reading() || [this.#toAnswer(), h("strong", this.#toAnswer() ? "Your move." : `${this.scene.yourTurn}.`), " "], this.#hint(piles)),
      this.#tray(drawn, awake),
      h(".buttons", this.#buttons(drawn), isBegun && this.#button("button.quiet", "Cancel", "cancel", () => this.cancel())),
    ];
  }

  cancel() {
    this.choice.reset();
    this.redraw();
  }

  /** Lets a tap on a pile stand for the button that draws from it, and gives a hint for each. */
  #wakePiles(felt) {
    return [...felt.querySelectorAll("[data-place]")].flatMap((pile) => {
      const [offer, another] = this.choice.offers.filter((each) => each.pile === pile.dataset.place);
      if (!offer || another) return [];
      pile.append(h("button.cover", { tabindex: -1, "aria-hidden": "true", onclick: () => this.play(offer) }));
      const [zone, owner] = offer.pile.split("/");
      return `${owner ? "your" : "the"} ${zone.replaceAll("_", " ")} to ${offer.verb}`;
    });
  }

  /** The picked cards, with their state, that are too small to read. */
  #inSmallPrint() {
    const cards = smallPrint.matches ? this.choice.picks.filter(isACard).map((token) => this.scene.offered(this.choice.cards.get(token))) : [];
    return cards.filter((card) => this.deck.faces.get(card.name).text || (this.deck.isWordy && (card.shows || this.deck.stats.length > 0)));
  }

  /** The last of them, in full. */
  #reading() {
    const card = this.#inSmallPrint().at(-1);
    return card && h("span.reading", this.deck.inline(card.name), " ", this.deck.details(card.name, card));
  }

  #toAnswer() {
    const card = this.scene.toAnswer;
    const text = card && this.deck.faces.get(card.name).text;
    return text ? h("span.reading", "To answer: ", this.deck.inline(card.name), " – ", text) : null;
  }

  #tappable(button, id, token) {
    const { choice } = this;
    const isPicked = choice.picked.has(id);
    Object.assign(button.dataset, { id, token, focus: id });
    button.classList.add("offered");
    button.classList.toggle("unfit", !isPicked && !choice.fits(token) && !choice.isAnotherTarget(token));
    button.setAttribute("aria-pressed", isPicked);
    button.onclick = () => {
      const offer = choice.tap(id, token);
      offer && !(isACard(token) && this.#inSmallPrint().length) ? this.play(offer) : this.redraw();
      const [only, another] = choice.candidates();
      if (only?.subset && !another && choice.subsetOf(only).length === only.subset.most) focusOnTheMove();
    };
    return button;
  }

  /** Cards on offer that the table does not show, such as those deep in a pile. */
  #tray(drawn, awake) {
    const missing = [];
    for (const offer of this.choice.offers) missing.push(...without(cardsOf(offer).map(tokenOf), [...drawn, ...missing]));
    const cards = missing.map((token, index) => {
      if (!awake.has(token)) return null;
      const meant = this.choice.cards.get(token);
      const button = this.#tappable(asButton(this.deck.card(meant.name, { ...this.scene.offered(meant), turned: false })), `tray ${token} ${index}`, token);
      return meant.which ? h(".piece", button, h(".marks", h("span", meant.which))) : button;
    });
    return cards.some(Boolean) && h(".tray", cards);
  }

  #hint(piles) {
    const { choice } = this;
    const open = choice.candidates().filter((offer) => (offer.lead.length ? !choice.isSpelledOut(offer) : !this.#reading() && (offer.subset || offer.tokens.length)));
    const isAiming = (offer) => offer.lead.length > 0 && choice.picked.size >= offer.lead.length;
    const verbs = [...grouped(open, (offer) => offer.verb)].flatMap(([verb, offers]) => {
      if (offers.some(isAiming)) return [{ what: "a target" }];
      const needs = [...new Set(offers.map(need))];
      return (offers.some(({ tokens }) => tokens.some(isASeat)) ? [needs.join(" or ")] : needs).map((what) => ({ what, verb }));
    });
    const hints = [...grouped(verbs, ({ what }) => what)].map(([what, each]) => (each[0].verb ? `${what} to ${either(each.map(({ verb }) => verb))}` : what));
    // Among other buttons, a hint for the pile alone would read as advice.
    if (hints.length || this.choice.offers.length === 1) hints.push(...piles);
    return hints.length ? `Tap ${hints.join(", or ")}.` : "";
  }

  #buttons(drawn) {
    const { choice } = this;
    const candidates = choice.candidates();
    const verbs = grouped(candidates, (offer) => offer.verb);
    const isOnTheTable = (token) => drawn.includes(token) || isACard(token);
    const isSuggested = (offer) => (choice.picked.size ? candidates.length <= MOST_SUGGESTED : verbs.size > 1 && verbs.get(offer.verb).length === 1);
    const deservesAButton = (offer) => {
      // A player is a target that is easily overlooked, so there is a button as well.
      if (choice.missing(offer).every(isASeat)) return true;
      if (offer.lead.length) return choice.picked.size >= offer.lead.length && !choice.missing(offer).every(isOnTheTable);
      return !offer.tokens.every(isOnTheTable) || (!offer.range && isSuggested(offer));
    };
    const ready = candidates.filter((offer) => choice.isReady(offer) && deservesAButton(offer));
    ready.sort((a, b) => choice.isSpelledOut(b) - choice.isSpelledOut(a));
    return [...grouped(ready, (offer) => offer.verb).values()].map((offers) =>
      offers.length <= (offers.some(({ range }) => range) ? 1 : choice.picked.size ? MOST_SUGGESTED : MOST_BUTTONS) ? offers.map((offer) => this.#whole(offer)) : this.#stepwise(offers),
    );
  }

  #button(selector, label, focus, onclick) {
    return h(selector, { onclick, "data-focus": focus }, h("span", label));
  }

  #whole(offer) {
    if (offer.range) {
      const label = [capital(offer.verb), this.#phrase(offer, 0), offer.range.joiner && ` ${offer.range.joiner}`];
      const name = h("span", label).textContent;
      return amountForm(offer.range, { name, label, draft: offer.draft, focus: `offer ${offer.number}`, play: (amount) => this.play(offer, amount) });
    }
    const { choice } = this;
    // While the picks may be the start of a longer move, no button is the obvious one.
    const isObvious = choice.isSpelledOut(offer) && choice.candidates().every((other) => other.verb === offer.verb || choice.isSpelledOut(other));
    const look = choice.picked.size && !isObvious ? "move" : "move.primary";
    return this.#button(`button.${look}`, [capital(offer.verb), this.#phrase(offer, 0)], `offer ${offer.number}`, () => this.play(offer));
  }

  /** What the offers share, and then a button for each value of the first argument in which they differ. */
  #stepwise(offers) {
    const [first] = offers;
    const valueAt = (index) => (offer) => JSON.stringify(offer.arguments[index] ?? null);
    const at = first.arguments.findIndex((_, index) => new Set(offers.map(valueAt(index))).size > 1);
    if (at < 0 || offers.some((offer) => offer.arguments.length <= at)) return offers.map((offer) => this.#whole(offer));
    const groups = [...grouped(offers, valueAt(at)).values()];
    const label = [capital(first.verb), first.arguments.slice(0, at).map((each) => this.#argument(each)), ` ${first.arguments[at].joiner}`];
    const choose = (group) => {
      if (group.length === 1 && !group[0].range) return this.play(group[0]);
      this.choice.narrowed = group;
      this.redraw();
    };
    const text = (group) => [this.#argument({ ...group[0].arguments[at], joiner: "" }), group.length === 1 && this.#phrase(group[0], at + 1)];
    if (groups.length <= MOST_CHIPS) {
      const chips = groups.map((group) => this.#button("button.move.primary.chip", text(group), `offer ${group[0].number}`, () => choose(group)));
      return h(".chips", { role: "group", "aria-label": first.verb }, h("span.verb", label), chips);
    }
    const list = h("select", { "aria-label": first.verb }, groups.map((group) => h("option", h("span", text(group)).textContent)));
    return h(".chips", h("span.verb", label), list, this.#button("button.move.primary", "OK", first.verb, () => choose(groups[list.selectedIndex])));
  }

  #phrase(offer, from) {
    const cards = offer.subset && this.choice.subsetOf(offer).map((place) => offer.subset.pool[place]);
    const subset = cards ? [{ joiner: offer.subset.joiner, cards, text: "none" }] : [];
    return [...offer.arguments.slice(from), ...subset].map((each) => this.#argument(each));
  }

  #argument({ joiner, cards, text }) {
    const sign = Object.hasOwn(SIGNS, text) && h("span", { "aria-hidden": "true" }, `${SIGNS[text]} `);
    const value = cards?.length ? cards.map(({ name, which }) => [" ", this.deck.inline(name), which && h("small", ` (${which})`)]) : [" ", sign, text];
    return [joiner && ` ${joiner}`, value];
  }
}

function asButton(card) {
  const button = h("button", [...card.childNodes]);
  for (const { name, value } of card.attributes) if (name !== "role" && name !== "style") button.setAttribute(name, value);
  button.style.cssText = card.style.cssText; // the page's policy forbids the attribute
  return button;
}

function need({ subset, tokens, lead }) {
  if (subset && !lead.length) return `${subset.least < subset.most ? `${subset.least} to ` : ""}${counted(subset.most, "card")}`;
  const first = lead.length ? lead : tokens;
  const [cards, seats] = [first.filter(isACard).length, first.filter(isASeat).length];
  const places = first.length - cards - seats;
  const parts = [cards && (cards === 1 ? "a card" : "cards"), places && (places === 1 ? "a place" : counted(places, "place")), seats && "a player"];
  return parts.filter(Boolean).join(" and ");
}
