// The form for a new table, made from the game's params and variants.
import { capital, counted, fill, h, range, without } from "./dom.js";
import { PLAYERS, field, select } from "./fields.js";
import { recall, remember, rememberPage } from "./memory.js";
import { call } from "./server.js";

const LARGEST = 1_000_000_000; // of the numbers in a game
const EXPERT_LEARNS = "The expert must first learn the game with these rules. That happens once, and takes up to a few minutes.";
const WAYS_TO_A_DECK = { choice: "Chooses a deck at the table", lot: "Gets a deck by lot" };

export async function showSetup(key) {
  let form = await call(`games/${key}`);
  const draft = lastDraft(form);
  const draw = () => fill(document.body, new Setup(form, draft).element);
  draw();
  // The author comes back from the editor.
  addEventListener("focus", async () => {
    const fresh = await call(`games/${key}`).catch(() => form);
    if (JSON.stringify(fresh) === JSON.stringify(form)) return;
    form = fresh;
    draw();
  });
}

/** As the form was last left, or else with the people of the last table. The command line comes before both. */
function lastDraft(form) {
  const people = recall("seats", [{ player: "human", name: recall("name", "") }]);
  const draft = recall(`form ${form.key}`, { seats: people, variant: null, changes: {} });
  return { ...draft, variant: form.variant ?? draft.variant, changes: { ...draft.changes, ...form.changes } };
}

/** Takes out what the file no longer allows, and gives its names. */
function fit(draft, { params, variants, kinds, bot }) {
  const allows = ({ choices, least, most, default: usual }, value) =>
    choices.length ? choices.map(String).includes(String(value)) : typeof usual === "boolean" ? typeof value === "boolean" : typeof usual !== "number" || (value >= (least ?? -LARGEST) && value <= (most ?? LARGEST));
  const gone = Object.keys(draft.changes).filter((name) => !params.some((param) => param.name === name && allows(param, draft.changes[name])));
  for (const name of gone) delete draft.changes[name];
  for (const seat of draft.seats) if (!kinds.includes(seat.player)) seat.player = bot;
  if (draft.variant === null || Object.hasOwn(variants, draft.variant)) return gone;
  gone.push(draft.variant);
  draft.variant = null;
  return gone;
}

class Setup {
  constructor(form, draft) {
    const gone = form.playable ? fit(draft, form) : [];
    Object.assign(this, { form, draft, seats: draft.seats, changes: draft.changes });
    document.title = `${form.name} · rulesrun`;
    this.seating = h(".seating");
    this.remark = h("p.remark-on-seats", { role: "status" });
    this.aboutVariant = h("p.remark-on-variant");
    this.rules = h(".params");
    this.refusal = h("pre.problem", { role: "alert" });
    this.element = h(
      "main.sheet",
      h("a.back", { href: "/" }, "‹ All games"),
      h("h1", form.name),
      h("p.about", form.about),
      without(form.problems, form.warnings).map((problem) => h(form.playable ? "pre.remark-on-file" : "pre.problem", problem)),
      gone.length > 0 && h("p.note", `The game no longer allows what you chose for ${gone.join(", ").replaceAll("_", " ")}.`),
      form.playable ? this.#form() : h("button.primary", { onclick: () => location.reload() }, "Check again"),
      form.warnings.length > 0 && h("p.remark-on-file", `The game file has ${counted(form.warnings.length, "warning")}, which `, h("code", "rulesrun validate"), " shows."),
    );
  }

  #form() {
    const variants = Object.keys(this.form.about_variants);
    const chooseVariant = (name) => {
      this.draft.variant = name || null;
      // A house rule that any variant sets could overrule this one.
      for (const param of Object.values(this.form.variants).flatMap(Object.keys)) if (param !== "players" || this.form.variants[name]?.players) delete this.changes[param];
      this.#draw();
    };
    const edited = () => {
      fill(this.refusal);
      remember(`form ${this.form.key}`, this.draft);
    };
    this.#draw();
    return h(
      "form",
      { onsubmit: (event) => this.#start(event), oninput: edited, onchange: edited },
      variants.length > 0 && [field("Variant", select([["", "Standard"], ...variants.map(spoken)], this.draft.variant ?? "", chooseVariant)), this.aboutVariant],
      this.seating,
      this.remark,
      this.form.params.length > 1 + this.form.decks.length &&
        h("details", { open: Object.keys(this.changes).some((name) => !this.form.decks.includes(name)) }, h("summary", "House rules"), this.rules),
      this.refusal,
      h("button.primary.start", "Deal the cards"),
    );
  }

  #value(param) {
    return this.changes[param.name] ?? this.form.variants[this.draft.variant]?.[param.name] ?? param.default;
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
    fill(this.aboutVariant, capital((this.form.about_variants[this.draft.variant] ?? []).join(", ")));
    fill(this.seating, counts.length > 1 && field("Players", select(counts.map(spoken), this.#value(players), chooseCount)), list);
    const houseRules = params.filter(({ name }) => !this.form.decks.includes(name));
    fill(this.rules, houseRules.map((param) => field(capital(param.label), this.#control(param), param.about)));
  }

  #seatsInUse() {
    return this.seats.slice(0, this.#value(this.form.params[0]));
  }

  #drawRemark() {
    const seats = this.#seatsInUse();
    const teams = this.form.teams[seats.length] ?? 0;
    const members = (team) => range(seats.length).filter((seat) => seat % teams === team).map((seat) => seats[seat].name || `seat ${seat + 1}`);
    const partners = teams > 0 && `Partners: ${range(teams).map((team) => members(team).join(" and ")).join(", against ")}. `;
    fill(this.remark, partners, seats.some(({ player }) => player === "expert") && EXPERT_LEARNS);
  }

  #seat(index) {
    this.seats[index] ??= { player: this.form.bot, name: "" };
    const seat = this.seats[index];
    const choosePlayer = (name) => {
      Object.assign(seat, { player: name, isChosen: true });
      this.#drawRemark();
    };
    const kind = select(this.form.kinds.map((name) => [name, PLAYERS[name]]), seat.player, choosePlayer);
    kind.setAttribute("aria-label", `Who plays seat ${index + 1}`);
    const name = h("input", {
      "aria-label": `Name for seat ${index + 1}`,
      placeholder: "Name",
      maxlength: this.form.name_length,
      value: seat.name,
      oninput: () => {
        seat.name = name.value;
        // A name in a seat that was merely left to a bot means a friend.
        if (!seat.isChosen && index > 0) kind.value = seat.player = name.value.trim() ? "human" : this.form.bot;
        this.#drawRemark();
      },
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
    const number = typeof param.default === "number" && { type: "number", min: param.least ?? -LARGEST, max: param.most ?? LARGEST, required: true };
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
      const { key } = await call("tables", { game: this.form.key, variant: this.draft.variant, params, seats });
      const { links, name, series } = await call(`tables/${key}/links`);
      const people = links.filter((link) => link.seat !== null);
      remember("seats", seats);
      rememberPage({ path: `/invite/${key}`, title: name, detail: "Host", series });
      location.href = people.length > 1 ? `/invite/${key}` : `/table/${(people[0] ?? links[0]).key}`;
    } catch (error) {
      this.refusal.textContent = error.message;
    }
    button.disabled = false;
  }
}

const spoken = (value) => [value, capital(String(value).replaceAll("_", " "))];
