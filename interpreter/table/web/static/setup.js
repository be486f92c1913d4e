// The form for a new table, made from the game's params and variants.
import { capital, counted, fill, h, range, without } from "./dom.js";
import { recall, remember } from "./memory.js";
import { call } from "./server.js";

const PLAYERS = { human: "A person", easy: "Easy bot", normal: "Normal bot", hard: "Hard bot", expert: "Expert bot", random: "Random bot" };
const EXPERT_LEARNS = "The expert must first learn the game with these rules. That happens once, and takes up to a few minutes.";
const WAYS_TO_A_DECK = { choice: "Chooses a deck at the table", lot: "Gets a deck by lot" };

export async function showSetup(key) {
  let form = await call(`games/${key}`);
  const seats = [{ player: "human", name: recall("name", "") }];
  const draw = () => fill(document.body, new Setup(form, seats).element);
  draw();
  // The author comes back from the editor.
  addEventListener("focus", async () => {
    const fresh = await call(`games/${key}`).catch(() => form);
    if (JSON.stringify(fresh) === JSON.stringify(form)) return;
    form = fresh;
    draw();
  });
}

class Setup {
  constructor(form, seats) {
    Object.assign(this, { form, seats, variant: form.variant, changes: { ...form.changes } });
    document.title = `${form.name} · rulesrun`;
    this.seating = h(".seating");
    this.remark = h("p.remark-on-seats", { role: "status" });
    this.rules = h(".params");
    this.refusal = h("pre.problem", { role: "alert" });
    this.element = h(
      "main.sheet",
      h("a.back", { href: "/" }, "‹ All games"),
      h("h1", form.name),
      h("p.about", form.about),
      without(form.problems, form.warnings).map((problem) => h(form.playable ? "pre.remark-on-file" : "pre.problem", problem)),
      form.playable ? this.#form() : h("button.primary", { onclick: () => location.reload() }, "Check again"),
      form.warnings.length > 0 && h("p.remark-on-file", `The game file has ${counted(form.warnings.length, "warning")}, which `, h("code", "rulesrun validate"), " shows."),
    );
  }

  #form() {
    const variants = Object.keys(this.form.variants);
    const chooseVariant = (name) => {
      this.variant = name || null;
      for (const param in this.form.variants[name] ?? {}) delete this.changes[param];
      this.#draw();
    };
    this.#draw();
    return h(
      "form",
      { onsubmit: (event) => this.#start(event) },
      variants.length > 0 &&
        field("Variant", select([["", "Standard"], ...variants.map(spoken)], this.variant ?? "", chooseVariant)),
      this.seating,
      this.remark,
      this.form.params.length > 1 + this.form.decks.length &&
        h("details", { open: Object.keys(this.changes).some((name) => !this.form.decks.includes(name)) }, h("summary", "House rules"), this.rules),
      this.refusal,
      h("button.primary.start", "Deal the cards"),
    );
  }

  #value(param) {
    return this.changes[param.name] ?? this.form.variants[this.variant]?.[param.name] ?? param.default;
  }

  #draw() {
    const [players, ...params] = this.form.params;
    const counts = players.choices.length ? players.choices : range(players.most + 1).slice(players.least);
    const list = h(".seats");
    const drawSeats = () => {
      fill(list, range(this.#value(players)).map((index) => this.#seat(index)));
      this.#drawRemark();
    };
    const chooseCount = (count) => {
      this.changes.players = Number(count);
      drawSeats();
    };
    drawSeats();
    fill(this.seating, counts.length > 1 && field("Players", select(counts.map(spoken), this.#value(players), chooseCount)), list);
    const houseRules = params.filter(({ name }) => !this.form.decks.includes(name));
    fill(this.rules, houseRules.map((param) => field(capital(param.label), this.#control(param), param.about)));
  }

  #seatsInUse() {
    return this.seats.slice(0, this.#value(this.form.params[0]));
  }

  #drawRemark() {
    fill(this.remark, this.#seatsInUse().some(({ player }) => player === "expert") && EXPERT_LEARNS);
  }

  #seat(index) {
    this.seats[index] ??= { player: this.form.bot, name: "" };
    const seat = this.seats[index];
    const choosePlayer = (name) => {
      seat.player = name;
      this.#drawRemark();
    };
    const kind = select(this.form.kinds.map((name) => [name, PLAYERS[name]]), seat.player, choosePlayer);
    kind.setAttribute("aria-label", `Who plays seat ${index + 1}`);
    const name = h("input", {
      "aria-label": `Name for seat ${index + 1}`,
      placeholder: "Name",
      maxlength: this.form.name_length,
      value: seat.name,
      oninput: () => (seat.name = name.value),
    });
    return h(".place", h("span.avatar", { "--seat": index, "aria-hidden": "true" }, index + 1), kind, name, this.#deck(index));
  }

  #deck(index) {
    const param = this.form.params.find(({ name }) => name === this.form.decks[index]);
    if (!param) return null;
    const label = (value) => (Object.hasOwn(WAYS_TO_A_DECK, value) ? WAYS_TO_A_DECK[value] : `Deck: ${spoken(value)[1]}`);
    const deck = select(param.choices.map((value) => [value, label(value)]), this.#value(param), (value) => (this.changes[param.name] = value));
    deck.setAttribute("aria-label", `Deck for seat ${index + 1}`);
    deck.classList.add("deck");
    return deck;
  }

  #control(param) {
    const value = this.#value(param);
    const set = (chosen) => (this.changes[param.name] = chosen);
    if (param.choices.length) return select(param.choices.map(spoken), value, set);
    if (typeof value === "boolean") {
      return h("input", { type: "checkbox", checked: value, onchange: (event) => set(event.target.checked) });
    }
    const number = typeof param.default === "number" && { type: "number", min: param.least, max: param.most, required: true };
    // A closed list would hide the field that the browser wants to point at.
    const oninvalid = (event) => (event.target.closest("details").open = true);
    return h("input", { ...number, value, oninvalid, oninput: (event) => set(event.target.value) });
  }

  async #start(event) {
    event.preventDefault();
    const button = this.element.querySelector(".start");
    const seats = this.#seatsInUse();
    const unseated = this.form.decks.slice(seats.length);
    const params = Object.fromEntries(Object.entries(this.changes).filter(([name]) => !unseated.includes(name)));
    button.disabled = true;
    try {
      const { key } = await call("tables", { game: this.form.key, variant: this.variant, params, seats });
      const { links } = await call(`tables/${key}/links`);
      const people = links.filter((link) => link.seat !== null);
      if (seats[0].player === "human") remember("name", seats[0].name);
      location.href = people.length > 1 ? `/invite/${key}` : `/table/${(people[0] ?? links[0]).key}`;
    } catch (error) {
      this.refusal.textContent = error.message;
    }
    button.disabled = false;
  }
}

const spoken = (value) => [value, capital(String(value).replaceAll("_", " "))];

function field(label, control, about) {
  return h("label.field", h("span", h("strong", label), about && h("small", capital(about))), control);
}

function select(options, chosen, choose) {
  return h(
    "select",
    { onchange: (event) => choose(event.target.value) },
    options.map(([value, label]) => h("option", { value, selected: String(value) === String(chosen) }, label)),
  );
}
