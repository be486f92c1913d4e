// The list of this browser's tables.
import { counted, grouped, h } from "./dom.js";
import { forgetPages, ownPages, rememberPage } from "./memory.js";
import { call } from "./server.js";

const KEYS_IN_A_REQUEST = 400;
const WHEN = new Intl.DateTimeFormat(undefined, { dateStyle: "medium", timeStyle: "short" });
const isHosts = ({ path }) => path.startsWith("/invite/");

/** One entry for each table, however many of its links were opened here. */
export async function ownTables(redraw) {
  const pages = await withSummaries(ownPages());
  const tables = [...grouped(pages, (page) => page.table).values()].sort((a, b) => b[0].touched - a[0].touched);
  const list = (over) => tables.filter(([page]) => page.over === over).map((some) => entry(some, redraw));
  const [playing, finished] = [list(false), list(true)];
  return [
    playing.length > 0 && [h("h2", "Carry on"), h("ul.own-tables", playing)],
    finished.length > 0 && h("details.finished", h("summary", `Finished: ${counted(finished.length, "game")}`), h("ul.own-tables", finished)),
  ].filter(Boolean);
}

/** It adds the rematches that have been dealt since. A link that this server does not know is not shown. */
async function withSummaries(pages) {
  const found = [];
  const known = new Set(pages.map(({ path }) => path));
  for (let pending = pages; pending.length; ) {
    const some = pending.slice(0, KEYS_IN_A_REQUEST);
    pending = pending.slice(KEYS_IN_A_REQUEST);
    const summaries = await call("summaries", some.map(({ path }) => path.split("/")[2]));
    for (const [index, { path, title, detail, isFollowed }] of some.entries()) {
      const summary = summaries[index];
      if (!summary) continue;
      found.push({ path, title, detail, ...summary });
      const next = { path: `/${path.split("/")[1]}/${summary.next}`, title, detail, series: summary.series };
      if (!summary.next || isFollowed) continue;
      // Once only, so that a rematch which has been removed stays so.
      rememberPage({ ...some[index], isFollowed: true });
      if (known.has(next.path)) continue;
      rememberPage(next);
      pending.push(next);
    }
  }
  return found;
}

function entry(pages, redraw) {
  const [{ title, names, moves, touched }] = pages;
  const [main, ...others] = [...pages].sort((a, b) => isHosts(a) - isHosts(b));
  const href = (page) => page.path + (isHosts(page) && page.next ? "?finished" : "");
  const remove = () => {
    forgetPages(pages.map(({ path }) => path));
    redraw();
  };
  const facts = `${main.detail} · ${counted(moves, "move")} · ${WHEN.format(1000 * touched)}`;
  return h(
    "li",
    h("a.text", { href: href(main) }, h("strong", title), h("span", names.join(", ")), h("small", facts)),
    others.map((page) => h("a.button", { href: href(page) }, page.detail)),
    h("button.plain", { onclick: remove, "aria-label": `Remove ${title} with ${names.join(", ")} from this list` }, "Remove"),
  );
}
