// Lays out the table: the others around the far side, what is shared in the middle, and one's own seat nearest.
import { SIGNS } from "./cards.js";
import { capital, fill, h, range } from "./dom.js";
import { Piles } from "./piles.js";
import { placeKey } from "./scene.js";

const MOST_ZEROS = 3; // a counter with more slots shows only those in use
const RINGS = { 3: ["near", "left", "right"], 4: ["near", "left", "far", "right"] };

export class Board {
  far = h(".far");
  near = h(".near");
  progress = h("small.progress");
  present = null; // the seats that have a browser open

  constructor(game, scene, deck) {
    Object.assign(this, { game, scene, deck, piles: new Piles(scene, deck) });
    const seats = game.names.length;
    this.around = range(seats).map((step) => ((game.seat ?? 0) + step) % seats);
    this.isCrowded = game.zones.some(({ style, per }) => style === "supply" || (per === "player" && (style === "field" || (style === "layout" && deck.isWordy))));
    this.hasTeams = game.teams > 0 && game.teams < seats;
  }

  draw() {
    const [own, ...others] = this.around;
    const isADuel = others.length === 1;
    const atEachSide = this.isCrowded || isADuel || !others.length ? 0 : others.length > 4 ? 2 : 1;
    const side = (name, seats) => seats.length > 0 && h(`.side.${name}`, seats.map((seat) => this.#seat(seat, false, !isADuel && this.#fields(seat))));
    fill(
      this.far,
      h(
        ".others",
        { "data-count": others.length },
        side("left", others.slice(0, atEachSide)),
        side("top", others.slice(atEachSide, others.length - atEachSide)),
        side("right", others.slice(others.length - atEachSide)),
      ),
      this.#middle(isADuel && this.#fields(others[0])),
    );
    fill(this.progress, this.#progress());
    fill(this.near, this.#fields(own), this.#seat(own, true));
  }

  /** The cards that a player has in play, which lie towards the middle. Those that show numbers lie nearest to it. */
  #fields(seat) {
    const fields = this.game.zones.filter((zone) => zone.per === "player" && zone.style === "field");
    fields.sort((a, b) => (seat === this.around[0] ? b.front - a.front : a.front - b.front));
    return fields.length > 0 && h(".fields", fields.map((zone) => this.piles.zone(zone, seat, { whose: this.#whose(seat) })));
  }

  /** Where the player whose turn it is lays cards down. */
  #stage(zone) {
    const filled = this.around.filter((seat) => this.scene.piles[placeKey(zone.name, seat)].count);
    return filled.map((seat) => this.piles.zone(zone, seat, { whose: this.#whose(seat) }));
  }

  #progress() {
    const counts = ["round", "turn"].map((period) => [period, this.scene.counts[placeKey(`${period}_number`)]]);
    const isBuiltIn = (period) => this.game.counters.some(({ name, bookkeeping }) => bookkeeping && name === `${period}_number`);
    return capital(counts.filter(([period, number]) => number && isBuiltIn(period)).map((count) => count.join(" ")).join(", "));
  }

  #middle(facing) {
    const shared = this.game.zones.filter((zone) => zone.per === "table");
    shared.sort((a, b) => (b.style === "supply") - (a.style === "supply") || (b.style === "heap") - (a.style === "heap"));
    const teams = this.hasTeams ? range(this.game.teams).map((team) => this.#team(team)) : [];
    return h(
      "section.middle",
      { "aria-label": "The middle of the table" },
      facing,
      h(".counters", this.#counters("table", null), teams),
      h(
        ".zones",
        shared.map((zone) => this.piles.zone(zone, null)),
        this.game.zones.filter((zone) => zone.style === "trick").map((zone) => this.#trick(zone)),
        this.game.zones.filter((zone) => zone.style === "stage").map((zone) => h(".stage", this.#stage(zone))),
      ),
    );
  }

  #trick(zone) {
    const isEmpty = !this.around.some((seat) => this.scene.piles[placeKey(zone.name, seat)].count);
    if (zone.bookkeeping || (isEmpty && !zone.lasting)) return null;
    const ring = RINGS[this.around.length];
    const places = this.around.map((seat, index) => {
      const label = seat === this.game.seat ? "You" : this.game.names[seat];
      const place = this.piles.zone(zone, seat, { whose: this.#whose(seat), label, keep: true });
      // The last trick stays in sight, faintly, until the next is led.
      const last = isEmpty && this.scene.lastLaid[placeKey(zone.name, seat)];
      if (last) place.querySelector(".vacant").append(h(".bygone", { "aria-hidden": "true" }, this.deck.card(last)));
      if (ring) place.dataset.side = ring[index];
      return place;
    });
    return h(".trick", { "data-ring": ring?.length }, places);
  }

  #team(team) {
    const { names, teams, zones } = this.game;
    const title = `Team ${team + 1}`;
    const piles = zones.filter((zone) => zone.per === "team").map((zone) => this.piles.zone(zone, team, { whose: `${title}'s ` }));
    const members = names.filter((_, seat) => seat % teams === team).join(" & ");
    return h(".team", { role: "group", "aria-label": `${title}: ${members}` }, h("span.members", h("b", title), members), this.#counters("team", team), piles);
  }

  #whose(seat) {
    return seat === this.game.seat ? "your " : `${this.game.names[seat]}'s `;
  }

  #seat(seat, isNear, fields) {
    const { game, scene } = this;
    const name = game.names[seat];
    // Where each player is a team alone, the team's things are theirs.
    const isTheirs = (holder) => holder.per === "player" || (holder.per === "team" && !this.hasTeams);
    const zones = game.zones.filter((zone) => isTheirs(zone) && !(zone.per === "player" && ["trick", "stage", "field"].includes(zone.style)));
    const drawn = zones.map((zone) => this.piles.zone(zone, seat, { whose: this.#whose(seat), isOwn: isNear && game.seat !== null }));
    const hasAHand = zones.some((zone) => zone.style === "hand" && zone.lasting);
    const isAway = this.present && !game.bots[seat] && !this.present.includes(seat);
    const notes = [seat === game.seat && "you", game.bots[seat] && "bot", isAway && "away", this.hasTeams && `team ${(seat % game.teams) + 1}`];
    const hasWon = Boolean(scene.end?.winners.includes(seat));
    return h(
      "section.seat",
      { "aria-label": name + (scene.player === seat ? ", to move" : ""), "data-seat": seat, "data-turn": scene.player === seat, "data-won": hasWon, "data-hand": hasAHand, "data-watched": isNear && game.seat === null },
      h(
        ".plate",
        h("span.avatar", { "--seat": seat, "aria-hidden": "true" }, hasWon ? "♛" : [...name][0]),
        h("h2", h("span", name), h("small", notes.filter(Boolean).join(" · "))),
        h(".counters", this.#badges(seat), this.#counters("player", seat), !this.hasTeams && this.#counters("team", seat)),
      ),
      h(".zones", drawn),
      scene.remarks[seat] && !isNear ? h("span.remark", { "aria-hidden": "true" }, scene.remarks[seat]) : null,
      fields,
    );
  }

  /** A counter that names a player, such as the dealer, sits with that player. */
  #badges(seat) {
    const theirs = this.game.counters.filter((counter) => isBadge(counter) && this.scene.counts[placeKey(counter.name)] === seat);
    return theirs.map((counter) => h("span.badge", counter.label));
  }

  #counters(per, owner) {
    const counters = this.game.counters.filter((counter) => counter.per === per && !counter.bookkeeping && !isBadge(counter));
    return counters.flatMap((counter) =>
      (counter.slots.length ? counter.slots : [null]).map((slot) => {
        const key = placeKey(counter.name, owner, slot);
        const value = this.scene.counts[key];
        const label = slot === null ? counter.label : `${counter.label} ${slot.replaceAll("_", " ")}${typeof value === "number" ? ":" : ""}`;
        if (value === null || value === false || (value === 0 && counter.slots.length > MOST_ZEROS)) return null;
        return value === true ? h("span.badge", label) : h("span.counter", { "data-count": key }, label, " ", this.#value(counter.kind, value, this.scene.held[key]));
      }),
    );
  }

  #value(kind, value, held) {
    if (kind === "target") return this.#value(typeof value === "string" ? "card" : "player", value, held);
    if (kind === "card") return held ? h("span.inline", held) : this.deck.inline(value);
    if (Object.hasOwn(SIGNS, value)) return h("span.inline", { "data-suit": value }, h("span", { "aria-hidden": "true" }, SIGNS[value]), ` ${value}`);
    return h("b", kind === "player" ? this.game.names[value] : kind === "team" ? `Team ${value + 1}` : String(value).replaceAll("_", " "));
  }
}

const isBadge = (counter) => !counter.bookkeeping && counter.kind === "player" && counter.per === "table" && !counter.slots.length;
