// The table as it is drawn. Events carry it through a turn, and then the server's own view replaces it.
// A pile's cards are objects: a name, the place in the server's view, and whatever state the card has.

export const placeKey = (name, owner, slot) => `${name}/${owner ?? ""}/${slot ?? ""}`;
/** Of a pile that lies on a card. */
export const keyOn = (zone, hostKey, host) => placeKey(zone, null, `${hostKey}#${host.index}`);

export class Scene {
  piles = {};
  counts = {};
  held = {}; // by count: which copy of its card is meant
  player = null;
  end = null;
  lastLaid = {}; // by pile: the name of the card to show on top, where the rules keep no order
  remarks = {}; // by seat: the last choice that moved no card into view
  newCards = {}; // by pile: the names of those that have come to one's own hand since one's last move
  pending = null; // a card with text that another player has just laid in the middle, and its pile
  #arrivals = 0;

  constructor(game) {
    this.game = game;
    this.zones = new Map(game.zones.map((zone) => [zone.name, zone]));
  }

  settle({ piles, counts, held, player, end }) {
    Object.assign(this, { piles: unpacked(piles), counts: { ...counts }, held: { ...held }, player, end });
    delete this.remarks[player];
    if (end) this.remarks = {};
  }

  /** The table as it stood before the first frame's events. */
  rewind(frame) {
    this.settle({ piles: frame.piles, counts: frame.counts });
    const events = frame.beats.flatMap((beat) => beat.events);
    for (const { from, to, count, cards } of events.filter(({ event }) => event === "move").reverse()) {
      const [source, target] = [this.piles[from], this.piles[to]];
      if (target) this.piles[to] = { count: Math.max(target.count - count, 0), cards: [] };
      if (source) this.piles[from] = { count: source.count + count, cards: this.sees(from) ? [...source.cards, ...cards.map((name) => ({ name }))] : [] };
    }
  }

  /** A seat may be asked during the turn of another, as a defender is. */
  get yourTurn() {
    const isMarked = this.game.counters.some(({ name, bookkeeping }) => bookkeeping && name === "turn_player");
    const whose = isMarked ? this.counts[placeKey("turn_player")] : null;
    return whose === null || whose === this.game.seat ? "Your turn" : "Your move";
  }

  /** Nothing, for a zone on cards. */
  zoneOf(key) {
    return this.zones.get(key.split("/")[0]);
  }

  sees(key) {
    const { seat, teams } = this.game;
    const zone = this.zoneOf(key);
    if (this.seesAll || !zone || zone.seen_by === "everyone") return true;
    if (seat === null || zone.seen_by === "nobody") return false;
    const owner = Number(key.split("/")[1]);
    const isTeams = zone.per === "team" || (zone.seen_by === "team" && teams > 0);
    const isOwn = isTeams ? owner % teams === seat % teams : owner === seat;
    return isOwn !== (zone.seen_by === "others");
  }

  /** Every pile with its key, and those on cards too. */
  *everyPile(piles = Object.entries(this.piles)) {
    for (const [key, pile] of piles) {
      yield [key, pile];
      for (const card of pile.cards) yield* this.everyPile(Object.entries(card.zones ?? {}).map(([zone, on]) => [keyOn(zone, key, card), on]));
    }
  }

  /** The card that an offer means, with its state. */
  offered({ name, at, copies }) {
    const [, pile] = [...this.everyPile()].find(([key]) => key === at) ?? [];
    return pile?.cards[copies?.[0]] ?? { name };
  }

  /** The card that an event means, and the key of its pile. Its `copy` counts from the first to arrive. */
  named({ name, at, copy }) {
    const piles = [...this.everyPile()].filter(([key]) => key === at || key.startsWith(at) && !this.zoneOf(at));
    const copies = piles.flatMap(([key, pile]) => pile.cards.filter((card) => card.name === name).map((card) => ({ key, card })));
    return (this.zoneOf(at)?.ordered ? copies.reverse() : copies)[copy] ?? {};
  }

  /** The key under which one end of a move is drawn. */
  endOf(event, end) {
    const { key, card } = event[`${end}_card`] ? this.named(event[`${end}_card`]) : {};
    return card ? keyOn(event[end].split("/")[0], key, card) : event[end];
  }

  play({ events }) {
    const choosers = events.filter(({ event }) => event === "choice");
    // Cards that move of themselves begin a new trick or round.
    if (!choosers.length && events.some(({ event }) => event === "move")) this.remarks = {};
    for (const event of events) this.#apply(event);
    const showsACard = events.some(({ event, cards }) => event === "move" && cards.length);
    for (const { seat, remark } of choosers) this.remarks[seat] = showsACard ? null : remark;
    this.#notePending(events);
  }

  #notePending(events) {
    for (const { event, from, to, cards } of events) {
      const isLaid = event === "move" && cards.length === 1 && this.zoneOf(from)?.style === "hand" && this.zoneOf(to)?.per === "table";
      if (isLaid && this.zoneOf(to).style !== "heap") this.pending = this.#isOwnHand(from) ? null : { name: cards[0], at: to };
    }
  }

  /** The card that one's move would answer, if it still lies there. */
  get toAnswer() {
    return this.piles[this.pending?.at]?.cards.find(({ name }) => name === this.pending.name);
  }

  #isOwnHand(key) {
    return this.zoneOf(key)?.style === "hand" && key.split("/")[1] === String(this.game.seat);
  }

  /** For a browser that was not there to see these beats. */
  recall(beats) {
    this.remarks = {};
    this.lastLaid = {};
    this.#notePending(beats.flatMap((beat) => beat.events));
    for (const { event, to, cards } of beats.flatMap((beat) => beat.events)) {
      if (event === "gather") this.lastLaid = {};
      if (event === "move") this.lastLaid[to] = cards.at(-1);
    }
  }

  #apply(event) {
    for (const key of [event.from, event.to, event.at]) delete this.piles[key]?.depths;
    if (event.event === "move") this.#move(event);
    if (event.event === "count") {
      this.counts[event.at] = event.value;
      delete this.held[event.at];
    }
    if (event.event === "shuffle" && !this.sees(event.at)) this.piles[event.at].cards = [];
    if (event.event === "reveal" && this.piles[event.at]) {
      const pile = this.piles[event.at];
      const shown = event.cards.map((name) => take(pile, name));
      pile.cards = [...shown, ...pile.cards].slice(0, pile.count);
    }
    if (event.event === "gather") {
      const count = Object.values(this.piles).reduce((sum, pile) => sum + pile.count, 0);
      for (const key in this.piles) this.piles[key] = { count: key === event.to ? count : 0, cards: [] };
      this.remarks = {};
      this.lastLaid = {};
      this.newCards = {};
    }
  }

  /** A pile on a card that is out of sight is drawn nowhere, and so is not kept. */
  #pile(key, on) {
    const host = (on && this.named(on).card) ?? {};
    if (this.piles[key]) return this.piles[key];
    const [zone] = key.split("/");
    host.zones = { [zone]: { count: 0, cards: [] }, ...host.zones };
    return host.zones[zone];
  }

  #move({ from, to, count, cards, which = [], from_card, to_card }) {
    const [source, target] = [this.#pile(from, from_card), this.#pile(to, to_card)];
    const meant = which.map((each) => this.named(each).card);
    const staysAsItIs = this.zoneOf(from) === this.zoneOf(to);
    const moved = cards.map((name) => {
      const card = take(source, name, meant);
      return { ...(staysAsItIs ? card : { name, zones: card.zones }), index: `new ${this.#arrivals++}` };
    });
    source.count -= count;
    if (cards.length < count) source.cards = [];
    if (this.#isOwnHand(to)) this.newCards[to] = [...(this.newCards[to] ?? []), ...cards];
    target.count += count;
    const zone = this.zoneOf(to);
    if (this.sees(to)) target.cards = zone?.ordered ? [...moved.reverse(), ...target.cards] : [...target.cards, ...moved];
    else if (zone.top) target.cards = moved.slice(-1);
    this.lastLaid[to] = cards.at(-1);
  }
}

function unpacked(piles = {}) {
  const cardsOf = ({ cards, states }) => cards.map((name, index) => ({ ...states?.[index], name, index, zones: unpacked(states?.[index].zones) }));
  return Object.fromEntries(Object.entries(piles).map(([key, pile]) => [key, { count: pile.count, depths: pile.depths, cards: cardsOf(pile) }]));
}

/** Removes a card of this name, and if possible one of those that are meant. */
function take(pile, name, meant = []) {
  const copies = pile.cards.filter((card) => card.name === name);
  const taken = copies.find((card) => meant.includes(card)) ?? copies[0] ?? { name };
  pile.cards = pile.cards.filter((card) => card !== taken);
  return taken;
}
