// The bar above the table, and what its buttons open.
import { capital, fill, h, showDialog } from "./dom.js";
import { invitations } from "./invite.js";
import { hostsPage, recall, remember } from "./memory.js";
import { call } from "./server.js";

const PACES = { Slow: 1.6, Normal: 1, Quick: 0.5, Instant: 0 };

export const chosenPace = () => recall("pace", 1);

export function topBar(game, key, words, progress) {
  return h(
    "header.bar",
    h("a.home", { href: "/", "aria-label": "All games" }, h("img", { src: "/static/icon.svg", alt: "" })),
    h(".heading", h("h1", game.name), progress),
    h("button", { onclick: () => showRules(game) }, "Rules"),
    h("button.narrow-only", { onclick: () => showLog(words) }, "Log"),
    h("button", { onclick: () => showMore(key) }, "More"),
  );
}

function showRules({ name, about, rules, variant, house_rules }) {
  showDialog(
    `How to play ${name}`,
    h("p.about", about),
    h("ul.rules", rules.filter(Boolean).map((rule) => h("li", rule))),
    house_rules.length > 0 && h("p.note", `At this table${variant ? `, in the variant ${variant}` : ""}: ${house_rules.join(", ")}.`),
  );
}

/** The dialog borrows the log itself, which goes on growing. */
function showLog({ log }) {
  const home = log.parentNode;
  showDialog("What has happened", log).addEventListener("close", () => home.append(log));
  log.lastChild?.scrollIntoView();
}

async function showMore(key) {
  const paces = Object.entries(PACES).map(([name, value]) => h("option", { value, selected: value === chosenPace() }, name));
  const pace = h("select", { onchange: () => remember("pace", Number(pace.value)) }, paces);
  const links = h("div");
  showDialog("More", h("label.field", h("strong", "How fast cards move"), pace), links);
  try {
    const table = await call(`tables/${key}/links`);
    fill(links, hostsPage(table.series) && h("a.button", { href: hostsPage(table.series) }, "Host this table"), invitations(table));
  } catch (error) {
    fill(links, h("p.note", capital(error.message)));
  }
}
