// Shows the page that the address names.
import { h } from "./dom.js";
import { showHostsPage } from "./hosting.js";
import { showLobby } from "./lobby.js";
import { remember } from "./memory.js";
import { showSetup } from "./setup.js";
import { showTable } from "./table.js";

const PAGES = { "": showLobby, new: showSetup, invite: showHostsPage, table: showTable };
const [, page, key] = location.pathname.split("/");

// What follows the # is never sent, so the host key stays out of every log.
const [, hostKey] = location.hash.match(/^#host=([\w-]+)$/) ?? [];
if (hostKey) {
  remember("host key", hostKey);
  history.replaceState(null, "", location.pathname);
}
addEventListener("hashchange", () => location.reload());

try {
  await PAGES[page](key);
} catch (error) {
  document.body.replaceChildren(
    h("main.sheet", h("pre.problem", { role: "alert" }, error.message), h("a.button", { href: "/" }, "All games")),
  );
}
