// What is printed on the cards, and the current values that stand in its place.
import { capital, h } from "./dom.js";

// U+FE0E asks for the plain sign, where a phone would draw an emoji.
export const SIGNS = { clubs: "♣\ufe0e", diamonds: "♦\ufe0e", hearts: "♥\ufe0e", spades: "♠\ufe0e" };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const FIGURES = { J: "♞", Q: "♛", K: "♚" };
const HUES = [8, 212, 140, 275, 36, 180, 325, 85];
const NAMED_HUES = { red: 0, orange: 26, yellow: 48, green: 140, blue: 212, purple: 275, pink: 325 };
const KINDS = ["faction", "colour", "color", "kind", "type"]; // the attributes that colour a card before any other
const GREYS = ["white", "grey", "gray", "black"];

const pairs = (...rows) => rows.flatMap((y) => [[37, y], [63, y]]);
const middle = (...rows) => rows.map((y) => [50, y]);
const PIPS = {
  2: middle(24, 76),
  3: middle(24, 50, 76),
  4: pairs(24, 76),
  5: [...pairs(24, 76), ...middle(50)],
  6: pairs(24, 50, 76),
  7: [...pairs(24, 50, 76), ...middle(37)],
  8: [...pairs(24, 50, 76), ...middle(37, 63)],
  9: [...pairs(20, 40, 60, 80), ...middle(50)],
  10: [...pairs(20, 40, 60, 80), ...middle(30, 70)],
};

export class Deck {
  /** `stats` are the labels under which some zone shows current values. */
  constructor(faces, stats) {
    this.stats = stats;
    this.faces = new Map(faces.map((face, order) => [face.name, { ...face, order }]));
    this.kinds = [...new Set(faces.filter((face) => !face.rank).map(kindOf))];
    this.isWordy = faces.some((face) => face.text);
  }

  sorted(cards) {
    return [...cards].sort((a, b) => this.faces.get(a.name).order - this.faces.get(b.name).order);
  }

  /** Whether the corner says all, so that the next card may cover the rest. */
  isOrdinary(name) {
    const face = this.faces.get(name);
    return Boolean(face.rank) && !face.text && !face.picture;
  }

  spoken(name) {
    const { rank, suit } = this.faces.get(name);
    return rank ? `${RANKS[rank] ?? rank} of ${suit}` : name;
  }

  details(name, state = {}) {
    const face = this.faces.get(name);
    const stats = this.#stats(face, state).map(({ label, value, printed }) => `${label} ${value}${value === printed ? "" : ` (printed ${printed})`}`);
    const facts = [...this.#facts(face, state).map((fact) => fact.join(" ").trim()), ...stats];
    const onIt = Object.values(state.zones ?? {}).flatMap((pile) => pile.cards.map((card) => `with ${this.spoken(card.name)}`));
    const marks = [state.number && `copy ${state.number}`, state.turned && "turned", ...this.chips(state), ...onIt].filter(Boolean);
    return [capital(facts.join(", ")), capital(marks.join(", ")), face.text].filter(Boolean).join(". ");
  }

  /** Its counters, and the shown values that are not numbers, in a word or two each. */
  chips({ shows = [], counters = [], whose }) {
    const words = shows.filter(([, value]) => typeof value !== "number" && value !== false);
    const chip = ([label, value]) => (value === true ? label : `${label} ${value}`);
    return [...words, ...counters, ...(whose ? [["from", whose]] : [])].map(chip);
  }

  /** Those that nothing replaces. */
  #facts(face, { shows = [] }) {
    return face.facts.filter((fact) => !(isNumber(fact) && this.stats.includes(fact[0])) && !shows.some(([label]) => label === fact[0]));
  }

  /** The numbers that can change. A card that lacks them has none, and not noughts. */
  #stats(face, { shows = [] }) {
    const printed = new Map(face.facts.filter(isNumber).map(([label, value]) => [label, Number(value)]));
    const current = new Map([...printed, ...shows]);
    const stats = this.stats.map((label) => ({ label, value: current.get(label), printed: printed.get(label) ?? 0 }));
    const own = stats.filter(({ label, value }) => typeof value === "number" && (value !== 0 || printed.has(label)));
    return own.some(({ value, printed }) => value || printed) ? own : [];
  }

  /** A card within a sentence. */
  inline(name) {
    const { rank, suit } = this.faces.get(name);
    const attributes = { role: "img", "aria-label": this.spoken(name), "data-suit": rank && suit };
    return h("span.inline", attributes, rank ? rank + SIGNS[suit] : name);
  }

  /** Without a name, its back. */
  card(name, state = {}) {
    if (name == null) return h(".card.back", { "aria-hidden": "true" });
    const face = this.faces.get(name);
    const isOrdinary = this.isOrdinary(name);
    const kind = kindOf(face).toLowerCase();
    const hasState = state.turned || state.shows || state.counters || state.number;
    const label = [this.spoken(name), (!isOrdinary || hasState) && this.details(name, state)].filter(Boolean).join(". ");
    const stats = this.#stats(face, state);
    const attributes = {
      role: "img",
      "aria-label": label,
      title: face.text !== "" && label,
      "data-turned": state.turned,
      "data-name": name,
      "data-suit": face.suit,
      "--hue": Object.hasOwn(NAMED_HUES, kind) ? NAMED_HUES[kind] : HUES[Math.max(this.kinds.indexOf(kindOf(face)), 0) % HUES.length],
      "--colour": GREYS.includes(kind) && "0%",
    };
    const print = isOrdinary ? ordinary(face) : custom({ ...face, facts: this.#facts(face, state) }, stats.length > 0, this.isWordy);
    return h(`.card.${isOrdinary ? "ordinary" : "custom"}`, attributes, stats.length > 0 && footOf(stats), print);
  }
}

const isNumber = ([, value]) => /^-?\d+$/.test(value);
const rankOf = ([name, value]) => (value && KINDS.includes(name) ? KINDS.indexOf(name) : KINDS.length);
const wordsOf = (face) => face.facts.filter((fact) => !isNumber(fact)).sort((a, b) => rankOf(a) - rankOf(b)).map(([name, value]) => value || name);
const kindOf = (face) => face.suit || wordsOf(face)[0] || "";

function footOf(stats) {
  const letters = stats.map(({ label }) => Math.max(label.length, 5));
  return h("span.stats", { "--stats": stats.length, "--letters": letters.reduce((a, b) => a + b), "--longest": Math.max(...letters) }, stats.map(stat));
}

function stat({ label, value, printed }) {
  const change = value !== printed && (value > printed ? "up" : "down");
  return h("span.stat", { "data-change": change, "data-cost": /\b(cost|price)\b/.test(label) }, h("b", value), h("small", label));
}

function ordinary({ rank, suit }) {
  const sign = SIGNS[suit];
  const corner = () => h("span.corner", { "data-long": rank.length > 1 }, h("b", rank), sign);
  const pips = Object.hasOwn(PIPS, rank) && PIPS[rank].map(([x, y]) => h("i", { "--x": x, "--y": y, "data-turned": y > 50 }, sign));
  return [
    corner(),
    pips && h("span.pips", pips),
    Object.hasOwn(FIGURES, rank) ? h("span.court", FIGURES[rank]) : h("span.sign", sign),
    corner(),
  ];
}

function custom(face, hasStats, isAmongWordy) {
  const numbers = face.facts.filter(isNumber);
  const title = face.rank ? face.rank + SIGNS[face.suit] : face.name;
  const longestWord = Math.max(...title.split(" ").map((word) => word.length));
  const isWordy = Boolean(face.text || face.picture || hasStats);
  // What else takes room from the text, counted in letters.
  const crowding = 15 * (face.text.split("\n").length - 1) + 15 * Math.max(numbers.length - 1, 0) + (face.picture ? 70 : 0) + (hasStats ? 30 : 0);
  const words = [face.suit, ...wordsOf(face)].filter(Boolean);
  const values = numbers.map(([name, value]) => h("span", { "data-nought": value === "0" }, h("b", value), h("small", name)));
  return h(
    "span.print",
    { "data-wordy": isWordy, "data-listed": isAmongWordy && !isWordy && numbers.length > 1, "--letters": Math.max(longestWord, title.length / 2) },
    h("b.title", title),
    face.picture && h("span.picture", h("img", { src: `/pictures/${face.picture}`, alt: "", draggable: "false" })),
    h("span.values", { "--values": numbers.length }, values, isWordy && words.length > 0 && h("small.sort", words[0])),
    face.text && h("span.text", { "--length": face.text.length + crowding }, face.text),
    h("small.kind", words.slice(isWordy ? 1 : 0).join(" · ")),
  );
}
