// The host's page: the links, and all that the host may change.
import { fill, h, showDialog } from "./dom.js";
import { invitations } from "./invite.js";
import { rememberThisPage } from "./memory.js";
import { call } from "./server.js";
import { PLAYERS, field, select } from "./fields.js";

const LOOK_EVERY = 4000;

export async function showHostsPage(key) {
  let shown = await call(`tables/${key}/links`);
  // The links of a finished table are of no use once another follows it, unless there are notes to read.
  if (shown.next && !shown.notes.length && !location.search) return location.replace(`/invite/${shown.next}`);
  const refresh = async () => {
    const table = await call(`tables/${key}/links`);
    if (JSON.stringify(table) === JSON.stringify(shown)) return;
    shown = table;
    draw(key, table, refresh);
  };
  draw(key, shown, refresh);
  // A server that does not answer is tried again.
  setInterval(() => document.hidden || document.querySelector("dialog") || refresh().catch(() => {}), LOOK_EVERY);
}

function draw(key, table, refresh) {
  const isHost = Boolean(table.players);
  if (isHost) rememberThisPage(table.name, "Host", table.series);
  document.title = `${table.name} · rulesrun`;
  const order = async (body, refusal) => {
    try {
      const next = await call(`tables/${key}/host`, body);
      if (next.key !== key) return location.assign(`/invite/${next.key}`);
      document.querySelector("dialog")?.close();
      await refresh();
    } catch (error) {
      fill(refusal, error.message, " ", body.action === "deal" && h("a", { href: `/new/${table.game}` }, "Set the table afresh"));
    }
  };
  const change = (seat) => isHost && !table.over && h("button.plain", { onclick: () => changeSeat(table, seat, order) }, seat === null ? "New link" : `Change ${table.names[seat]}'s seat`);
  const bots = (table.players ?? []).flatMap((player, seat) => (player === "human" ? [] : h("li", `${table.names[seat]}: ${PLAYERS[player].toLowerCase()} `, change(seat))));
  fill(
    document.body,
    h(
      "main.sheet.wide",
      h("a.back", { href: "/" }, "‹ All games"),
      h("h1", `${table.name} is ${table.over ? "over" : "dealt"}`),
      h("p.about", "Give each person their own link. Whoever has it sees that seat's cards."),
      table.notes.length > 0 && h("ul.notes", { "aria-label": "The players' notes" }, table.notes.map((note) => noteOf(note, table))),
      invitations(table, ({ seat }) => change(seat)),
      bots.length > 0 && h("ul.bots", bots),
      isHost && h(".buttons.hosting", endings(table, order)),
    ),
  );
}

const noteOf = ({ seat, rating, text }, { names }) => h("li.note", h("strong", names[seat], rating && `, ${rating} of 5`), h("p", text));

function endings({ over, next }, order) {
  const ask = (label, text, action) => h("button", { onclick: () => confirmed(label, text, (refusal) => order({ action }, refusal)) }, label);
  if (next) return h("a.button", { href: `/invite/${next}` }, "The next table");
  return [
    ask("Deal again", over ? "The players can join the new game from their old links." : "This game stops, and everyone is taken to a new deal.", "deal"),
    !over && ask("End the game", "It stops for everyone, and cannot be taken up again.", "end"),
  ];
}

function confirmed(title, text, act) {
  const refusal = h("pre.problem", { role: "alert" });
  showDialog(title, h("p.about", text), refusal, h("button.primary.start", { onclick: () => act(refusal) }, `Yes, ${title.toLowerCase()}`));
}

function changeSeat(table, seat, order) {
  if (seat === null) return confirmed("Make a new link", "The spectators' old link stops working.", (refusal) => order({ action: "link", seat }, refusal));
  const [old, isPerson] = [table.names[seat], table.players[seat] === "human"];
  const refusal = h("pre.problem", { role: "alert" });
  const nameField = (label, value) => h("input", { "aria-label": label, placeholder: "Name", maxlength: table.name_length, value });
  const [name, newcomer] = [nameField("New name", old), nameField("Name of who takes over", "")];
  const player = select(table.kinds.map((kind) => [kind, PLAYERS[kind]]), isPerson ? "normal" : "human", () => {});
  const button = (label, body) => h("button", { onclick: () => order({ seat, ...body() }, refusal) }, label);
  newcomer.oninput = () => (player.value = "human");
  showDialog(
    `${old}'s seat`,
    refusal,
    h(".change-of-seat", name, button("Rename", () => ({ action: "rename", name: name.value }))),
    isPerson && h(".change-of-seat", h("span", "The old link stops working."), button("Make a new link", () => ({ action: "link" }))),
    field("Give the seat to", player, "They go on with the same cards."),
    h(".change-of-seat", newcomer, button("Give the seat", () => ({ action: "seat", player: player.value, name: newcomer.value }))),
  );
}
