// What is printed on the cards, and the current values that stand in its place.
import { capital, h } from "./dom.js";
import { placeKey } from "./scene.js";

// U+FE0E asks for the plain sign, where a phone would draw an emoji.
export const SIGNS = { clubs: "♣\ufe0e", diamonds: "♦\ufe0e", hearts: "♥\ufe0e", spades: "♠\ufe0e" };
const RANKS = { A: "ace", J: "jack", Q: "queen", K: "king" };
const FIGURES = { J: "♞", Q: "♛", K: "♚" };
const FEET = ["bottom_left", "bottom_right"];
const UPPER_PLACES = ["top_left", "row", "top_right"]; // from left to right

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
  constructor({ faces, stats, backs }, scene) {
    Object.assign(this, { backs, scene });
    this.faces = new Map(faces.map((face, order) => [face.name, { ...face, order }]));
    const printed = new Map(faces.filter((face) => !this.isOrdinary(face.name)).flatMap((face) => face.stats).map((stat) => [stat.key, stat]));
    const inOrder = (places) => places.flatMap((place) => [...printed.values()].filter((stat) => stat.place === place).sort((a, b) => a.position - b.position));
    this.labels = new Map([...printed.values()].map(({ key, label }) => [key, label]));
    this.stats = [...new Set([...inOrder(FEET).map(({ key }) => key), ...stats])];
    this.upper = inOrder(UPPER_PLACES).filter(({ key }) => !this.stats.includes(key));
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
    const stats = this.#stats(face, state).map(({ label, text, value, printed }) => `${label} ${text}${value === printed ? "" : ` (printed ${printed})`}`);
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
    const atTheFoot = face.stats.filter(({ key }) => this.stats.includes(key)).map(({ label }) => label);
    return face.facts.filter(([label]) => !atTheFoot.includes(label) && !shows.some(([shown]) => shown === label));
  }

  /** Those at the foot, which may change. A card that lacks them has none, and not noughts. */
  #stats(face, { shows = [] }) {
    const [written, current] = [new Map(face.stats.map(({ key, value }) => [key, value])), new Map(shows)];
    const stats = this.stats.map((key) => {
      const printed = isNumber(written.get(key)) ? Number(written.get(key)) : (written.get(key) ?? 0);
      const value = typeof current.get(key) === "number" ? current.get(key) : printed;
      return { key, label: this.labels.get(key) ?? key, value, printed, text: value === printed ? (written.get(key) ?? "0") : value };
    });
    const own = stats.filter(({ key, value }) => value !== 0 || written.has(key));
    return own.some(({ value, printed }) => value || printed) ? own : [];
  }

  /** The other stats. One that the card lacks keeps its place, so that the next does not slide into it. */
  #upper(face, { shows = [] }) {
    const own = (key) => !shows.some(([label]) => label === key) && face.stats.find((stat) => stat.key === key);
    return this.upper.map((stat) => own(stat.key) || { ...stat, value: "0", isLacking: true });
  }

  /** That of the deck which the pile's owner took, since everyone knows that. */
  back(key) {
    const owner = key?.split("/")[1];
    const deck = owner && (this.scene.counts[placeKey("deck_name", owner)] ?? Object.keys(this.backs).find((name) => name !== "otherwise"));
    const { colour, picture } = (Object.hasOwn(this.backs, deck) ? this.backs[deck] : this.backs.otherwise) ?? {};
    return h(".card.back", { "aria-hidden": "true", "--back": colour }, picture && image(picture));
  }

  /** A card within a sentence. */
  inline(name) {
    const { rank, suit } = this.faces.get(name);
    const attributes = { role: "img", "aria-label": this.spoken(name), "data-suit": rank && suit };
    return h("span.inline", attributes, rank ? rank + SIGNS[suit] : name);
  }

  /** Without a name, its back. */
  card(name, state = {}) {
    if (name == null) return this.back();
    const face = this.faces.get(name);
    const isOrdinary = this.isOrdinary(name);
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
      "--colour": face.colour,
    };
    const print = isOrdinary ? ordinary(face) : custom(face, this.#upper(face, state), stats.length > 0, this.isWordy);
    return h(`.card.${isOrdinary ? "ordinary" : "custom"}`, attributes, stats.length > 0 && footOf(stats), print);
  }
}

const isNumber = (text) => /^[-+]?\d+$/.test(text);
const image = (digest, alt = "") => h("img", { src: `/pictures/${digest}`, alt, draggable: "false" });
const styled = (runs) => runs.map(({ text, bold, italic, icon }) => (icon ? image(icon, text) : h("span", { "data-bold": bold, "data-italic": italic }, text)));

function footOf(stats) {
  const letters = stats.map(({ label }) => Math.max(label.length, 5));
  return h("span.stats", { "--stats": stats.length, "--letters": letters.reduce((a, b) => a + b), "--longest": Math.max(...letters) }, stats.map(stat));
}

function stat({ label, text, value, printed }) {
  const change = value !== printed && (value > printed ? "up" : "down");
  return h("span.stat", { "data-change": change, "data-cost": /\b(cost|price)\b/.test(label) }, h("b", text), h("small", label));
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

function custom(face, upper, hasStats, isAmongWordy) {
  const isWordy = Boolean(face.text || face.picture || hasStats);
  const last = upper.findLastIndex(({ isLacking }) => !isLacking);
  const numbers = isWordy || last < 0 ? upper.slice(0, last + 1) : upper;
  const title = face.rank ? face.rank + SIGNS[face.suit] : face.title;
  const longestWord = Math.max(...title.split(" ").map((word) => word.length));
  // What else takes room from the text, counted in letters.
  const crowding = 15 * (face.text.split("\n").length - 1) + 15 * Math.max(numbers.length - 1, 0) + (face.picture ? 70 : 0) + (hasStats ? 30 : 0);
  const words = [...face.kinds].reverse().concat(face.notes); // the first kind shows in the colour too
  const values = numbers.map(({ label, value, place, isLacking }) =>
    h("span", { "data-nought": value === "0", "data-lacking": isLacking, "data-corner": place }, h("b", value), h("small", label)),
  );
  return h(
    "span.print",
    { "data-wordy": isWordy, "data-listed": isAmongWordy && !isWordy && numbers.length > 1, "--letters": Math.max(longestWord, title.length / 2) },
    h("b.title", title),
    face.picture && h("span.picture", image(face.picture)),
    h("span.values", { "--values": numbers.length }, values, isWordy && words.length > 0 && h("small.sort", words[0])),
    face.text && h("span.text", { "--length": face.text.length + crowding }, styled(face.wording)),
    face.flavour.length > 0 && h("small.flavour", styled(face.flavour)),
    h("small.kind", words.slice(isWordy ? 1 : 0).join(" · ")),
  );
}
