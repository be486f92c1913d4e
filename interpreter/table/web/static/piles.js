// Draws one zone: a hand, a spread, a field, a heap, a layout or a supply.
import { capital, counted, h, range, without } from "./dom.js";
import { Pieces } from "./pieces.js";
import { placeKey } from "./scene.js";

const MOST_BACKS = 13;
const MOST_SPREAD = 13; // beside a player; a longer spread becomes a heap
const [MOST_IN_A_NARROW_ROW, MOST_IN_A_WIDE_ROW] = [5, 9]; // of a supply
const MOST_ALIKE = 2; // a pile of more copies, and nothing else, is one card and a count
const FANNED = 4; // of a heap in the middle of the table, whose last cards matter
const onItsSide = matchMedia("(orientation: landscape) and (max-height: 480px)"); // as in table.css

export class Piles {
  constructor(scene, deck) {
    Object.assign(this, { scene, deck, pieces: new Pieces(deck) });
  }

  /** Nothing, for an empty zone that needs no place kept. */
  zone(zone, owner, { whose = "", label = zone.label, isOwn = false, keep = zone.lasting } = {}) {
    const slots = zone.slots.length ? zone.slots : [null];
    const keys = slots.map((slot) => placeKey(zone.name, owner, slot));
    const count = keys.reduce((sum, key) => sum + this.scene.piles[key].count, 0);
    if (zone.bookkeeping || (!count && !keep)) return null;
    const title = capital(`${whose}${zone.label}`);
    const isSupply = zone.style === "supply";
    const known = keys.flatMap((key) => this.#inOrder(zone, key).slice(isSupply ? -1 : 0));
    const isFromTheTop = zone.ordered && zone.style === "heap";
    const inspect = () => this.pieces.inspect(isFromTheTop ? `${title}, from the top` : title, isFromTheTop ? [...known].reverse() : known, known.length === slots.length && zone.columns);
    const caption = [label, count > 1 && !zone.slots.length && h("b", count)];
    const onclick = ({ target }) => {
      if (!known.length || !target.closest(".custom, .heap, .piece") || target.closest("button")) return;
      const { at, index } = (target.closest(":is(.pile, .alike) > .piece")?.firstChild ?? target.closest(".card"))?.dataset ?? {};
      const card = (isSupply || zone.style === "field") && this.scene.piles[at]?.cards.find((each) => String(each.index) === index);
      card ? this.pieces.inspect(this.deck.spoken(card.name), [card]) : inspect();
    };
    return h(
      `.zone.${zone.style}-zone`,
      { role: "group", "aria-label": `${title}, ${counted(count, "card")}`, "data-zone": zone.name, "data-top": zone.top, "data-front": zone.front, onclick },
      isSupply ? this.#supply(zone, keys) : zone.slots.length ? this.#layout(zone, keys) : this.#pile(zone, keys[0], isOwn),
      known.length
        ? h("button.caption", { onclick: inspect, "aria-label": `Look at ${title}`, "data-focus": keys[0] }, caption)
        : h("span.caption", { "aria-hidden": "true" }, caption),
    );
  }

  /** From left to right, which for a pile is from the bottom up. */
  #inOrder(zone, key) {
    const { cards, count, depths } = this.scene.piles[key];
    const last = cards.findLast((card) => card.name === this.scene.lastLaid[key]);
    if (depths || zone.top || (zone.style !== "hand" && zone.ordered && cards.length === count)) return [...cards].reverse();
    const sorted = this.deck.sorted(cards);
    return zone.style === "heap" && last ? [...without(sorted, [last]), last] : sorted;
  }

  #layout(zone, keys) {
    // A row of slots that is mostly empty is shown only as far as it is in use.
    const lastUsed = keys.findLastIndex((key) => this.scene.piles[key].count);
    const shown = zone.columns || zone.lasting ? keys : keys.slice(0, lastUsed + 1);
    const slots = shown.map((key, index) => {
      const name = zone.slots[index].replaceAll("_", " ");
      const label = `${zone.label} ${name}, ${counted(this.scene.piles[key].count, "card")}`;
      return h(".slot", { "data-slot": key, role: "group", "aria-label": label }, this.#pile(zone, key), h("small", { "aria-hidden": "true" }, name));
    });
    return h(".layout", { "--columns": zone.columns || null, "data-grid": zone.columns > 0 }, slots);
  }

  /** A pile for each card, with how many are left. One that has run out keeps its place. */
  #supply(zone, keys) {
    const slots = keys.map((key, index) => {
      const [name, { count }] = [zone.slots[index], this.scene.piles[key]];
      const pile = this.#row(key, count ? [this.#inOrder(zone, key).at(-1) ?? null] : [], "heap", { "--depth": Math.min(count - 1, 3) });
      pile.querySelector(".vacant")?.append(h(".bygone", { "aria-hidden": "true" }, this.deck.card(name)));
      return h(".slot", { "data-slot": key, role: "group", "aria-label": `${name}, ${count} left` }, pile, h("b.left", { "aria-hidden": "true" }, `×${count}`));
    });
    const rows = Math.ceil(slots.length / MOST_IN_A_WIDE_ROW);
    return h(".supply", { "--columns": Math.min(zone.columns || slots.length, MOST_IN_A_NARROW_ROW), "--wide-columns": Math.ceil(slots.length / rows) }, slots);
  }

  #pile(zone, key, isOwn) {
    const { count, depths } = this.scene.piles[key];
    const known = this.#inOrder(zone, key);
    const hidden = count - known.length;
    if (zone.style === "field") return h(".pile.field-row", { "data-place": key }, count ? this.pieces.row(key, known) : h(".vacant"));
    if (zone.top && count) {
      const top = depths?.[0] ? null : (known.at(-1) ?? null);
      return this.#row(key, [top], "heap", { "--depth": Math.min(Math.ceil((count - 1) / 6), 5) });
    }
    if (zone.style !== "hand" && !hidden && count > MOST_ALIKE && known.every((card) => isAlike(card, known[0]))) {
      return h(".counted", this.#row(key, known.slice(-1), "heap", { "--depth": 3 }), h("b.left", { "aria-hidden": "true" }, `×${count}`));
    }
    const isLong = zone.style !== "hand" && (zone.per !== "table" || zone.ordered) && count > MOST_SPREAD;
    const isFewShown = zone.seen_by === "nobody" && known.length > 0 && known.length <= 6 && !this.scene.seesAll;
    if (count && (zone.style === "heap" || isLong) && !isFewShown) {
      const fanned = zone.per === "table" && zone.ordered && zone.seen_by !== "nobody" && !this.deck.isWordy;
      const top = hidden ? [null] : known.slice(fanned ? -FANNED : -1);
      return this.#row(key, top, "heap", { "--depth": Math.min(Math.ceil((count - top.length) / 6), 5) });
    }
    const backs = range(Math.min(hidden, zone.style === "heap" ? 1 : MOST_BACKS)).map(() => null);
    const cards = depths ? stacked(this.scene.piles[key], backs.length) : [...backs, ...known];
    const rows = isOwn || zone.per === "table" ? Math.ceil(cards.length / this.#across(known, isOwn)) : 1;
    return this.#withNewCards(this.#row(key, cards, "spread", { "--across": Math.ceil(cards.length / (rows || 1)), "data-rows": rows > 1 }), key);
  }

  /** A hand that is all new needs no marks. */
  #withNewCards(row, key) {
    let names = this.scene.newCards[key] ?? [];
    for (const card of names.length < this.scene.piles[key].count ? row.querySelectorAll(".card[data-name]") : []) {
      if (!names.includes(card.dataset.name)) continue;
      names = without(names, [card.dataset.name]);
      card.append(h("span.new", "new"));
    }
    return row;
  }

  /** As many as can still be read and tapped. */
  #across(cards, isOwn) {
    const ordinary = cards.filter(({ name }) => this.deck.isOrdinary(name)).length > cards.length / 3;
    const width = Math.min(onItsSide.matches ? innerWidth / 2 : innerWidth, 1000) - (isOwn ? 70 : 130);
    if (this.deck.isWordy && !ordinary) return Math.max(5, Math.floor(width / 80));
    return Math.max(3, Math.floor(width / (ordinary ? 34 : 56)));
  }

  #row(key, cards, look, attributes) {
    const across = attributes["--across"] ?? cards.length;
    const faces = cards.filter(Boolean);
    const spacing = !faces.length ? "tight" : faces.some(({ name }) => this.deck.isOrdinary(name)) || look === "heap" ? "fanned" : "apart";
    return h(
      `.pile.${look}.${spacing}`,
      { ...attributes, "data-place": key, "--covered": across > 1 ? across - 1 : null, "data-many": across > 1, "data-ordered": this.scene.zoneOf(key).ordered },
      cards.length ? this.pieces.row(key, cards, look === "heap" && this.scene.piles[key].count > 1) : h(".vacant"),
    );
  }
}

const isAlike = (one, other) => JSON.stringify({ ...one, index: 0 }) === JSON.stringify({ ...other, index: 0 });

/** A face-down pile with some cards turned up, from the bottom. Between two of them lie at most so many backs. */
function stacked({ count, cards, depths }, mostBacks) {
  const backs = (howMany) => range(Math.min(howMany, mostBacks)).map(() => null);
  const below = (index) => backs((depths[index + 1] ?? count) - depths[index] - 1);
  return [...backs(depths[0]), ...cards.flatMap((card, index) => [card, ...below(index)])].reverse();
}
