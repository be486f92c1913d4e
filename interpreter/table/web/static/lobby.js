// The games to choose from.
import { fill, h } from "./dom.js";
import { call } from "./server.js";
import { ownTables } from "./tables.js";

const SIGNS = ["♠", "♥", "♣", "♦"];

export async function showLobby() {
  const forGuests = (error) => (error.status === 401 ? { games: [], refusal: error.message } : Promise.reject(error));
  const [{ games, first, refusal }, tables] = await Promise.all([call("games").catch(forGuests), ownTables(showLobby)]);
  const tiles = (some) => h("ul.tiles", some.map((game) => tile(game, games.indexOf(game))));
  fill(
    document.body,
    h(
      "main.lobby",
      h("header", h("img", { src: "/static/icon.svg", alt: "" }), h("h1", "What shall we play?")),
      first && tiles(games.filter((game) => game.key === first)),
      tables,
      refusal ? h("p.for-guests", refusal) : (first || tables.length > 0) && h("h2", first ? "More games" : "Start a game"),
      tiles(games.filter((game) => game.key !== first)),
    ),
  );
}

function text(title, ...lines) {
  return h(".text", h("strong", title), lines.map((line) => (line instanceof Node ? line : h("span", line))));
}

function tile(game, index) {
  const players = game.players && `${game.players} player${game.players === "1" ? "" : "s"}`;
  const emblem = h(".emblem", { "aria-hidden": "true", "data-red": index % 2 === 1 }, game.name[0], h("i", SIGNS[index % 4]));
  const facts = h("small", [game.own && "Your file", players].filter(Boolean).join(" · "));
  return h("li", h("a", { href: `/new/${game.key}` }, emblem, text(game.name, game.about, facts)));
}
