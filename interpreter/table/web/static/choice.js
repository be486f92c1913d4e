// A move in the making. A token is something to tap: a card in its place, a slot of a layout, or a player.
import { without } from "./dom.js";

export const tokenOf = ({ at, name, copies, which }) => `${at}|${name}|${copies?.[0] ?? which ?? ""}`;
export const seatToken = (seat) => `seat ${seat}`;
export const isACard = (token) => token.includes("|");
export const isASeat = (token) => /^seat \d+$/.test(token);
export const cardsOf = (offer) => [...offer.arguments.flatMap(({ cards, again }) => (again ? [] : (cards ?? []))), ...(offer.subset?.pool ?? [])];

const tokensOf = (values) => values.flatMap(({ cards, slot, seat, again }) => (again ? [] : (cards?.map(tokenOf) ?? slot ?? (seat === undefined ? [] : seatToken(seat)))));

export class Choice {
  picked = new Map(); // tokens, by the element's id, as copies that look alike share one token
  narrowed = null; // offers, once a button has settled part of the move

  constructor(offers) {
    this.offers = offers.map((offer, number) => {
      // In `attack with c at t`, the target follows a joining word. What leads up to it is tapped first.
      const target = offer.arguments.findIndex((each, index) => each.joiner && tokensOf([each]).length && tokensOf(offer.arguments.slice(0, index)).length);
      const lead = tokensOf(offer.arguments.slice(0, Math.max(target, 0)));
      return { ...offer, number, lead, tokens: tokensOf(offer.arguments), pool: offer.subset?.pool.map(tokenOf) ?? [], draft: {} };
    });
    this.cards = new Map(this.offers.flatMap(cardsOf).map((card) => [tokenOf(card), card]));
  }

  get picks() {
    return [...this.picked.values()];
  }

  /** What can be tapped now. A target waits for what leads up to it. */
  awake() {
    const isLed = (offer) => offer.lead.length === 0 || without(offer.lead, this.picks.slice(0, offer.lead.length)).length === 0;
    return new Set(this.offers.flatMap((offer) => (isLed(offer) ? [...offer.tokens, ...offer.pool] : offer.lead)));
  }

  /** The token of a card as it is drawn, if it is on offer. */
  tokenAt({ at, name, index }) {
    for (const [token, card] of this.cards) {
      if (card.at === at && card.name === name && (card.copies?.includes(Number(index)) ?? true)) return token;
    }
    return null;
  }

  /** The offers that the picks could still become. */
  candidates(picks = this.picks) {
    return (this.narrowed ?? this.offers).filter((offer) => {
      const rest = without(picks, offer.tokens);
      const isInOrder = without(picks.slice(0, offer.lead.length), offer.lead).length === 0;
      return isInOrder && rest.length <= (offer.subset?.most ?? 0) && without(rest, offer.pool).length === 0;
    });
  }

  fits(token) {
    return this.candidates([...this.picks, token]).length > 0;
  }

  /** Whether the token could stand in place of the target that was picked last. */
  isAnotherTarget(token) {
    const picks = [...this.picks.slice(0, -1), token];
    return this.candidates(picks).some(({ lead }) => lead.length > 0 && picks.length > lead.length);
  }

  /** Whether nothing more needs tapping. A listed move needs nothing, as a button can name all of it. */
  isReady(offer) {
    return !offer.subset || this.subsetOf(offer).length >= offer.subset.least;
  }

  /** The offer's own tokens that are not picked yet. */
  missing(offer) {
    return without(offer.tokens, this.picks);
  }

  isSpelledOut(offer) {
    return this.isReady(offer) && this.missing(offer).length === 0;
  }

  /** The picked cards, as places in the offer's pool. */
  subsetOf(offer) {
    const places = [];
    for (const token of without(this.picks, offer.tokens)) {
      places.push(offer.pool.findIndex((each, place) => each === token && !places.includes(place)));
    }
    return places.sort((a, b) => a - b);
  }

  /** Gives the offer to play at once, if this tap can mean nothing else. */
  tap(id, token) {
    if (this.picked.delete(id)) {
      if (!this.candidates().length || this.picks.some((each) => !this.awake().has(each))) this.reset();
      return null;
    }
    const fits = this.fits(token);
    if (!fits && this.isAnotherTarget(token)) this.picked.delete([...this.picked.keys()].at(-1));
    else if (!fits && this.candidates().some((offer) => offer.subset)) return null;
    else if (!fits) this.reset();
    this.picked.set(id, token);
    const [only, another] = this.candidates();
    // Where the cards can do several things, a tap only picks, so that none of them is done by mistake.
    const verbs = new Set(this.offers.filter((offer) => cardsOf(offer).length > 0).map(({ verb }) => verb));
    const isPlain = fits && !another && (verbs.size <= 1 || this.picked.size > 1 || !isACard(token)) && !only.range && (only.subset?.most ?? 1) === 1;
    return isPlain && (this.picked.size === 1 || only.lead.length > 0) && this.isSpelledOut(only) ? only : null;
  }

  reset() {
    this.picked.clear();
    this.narrowed = null;
  }
}
