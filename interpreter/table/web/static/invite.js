// A link and a QR code for each person, and one for spectators.
import { h } from "./dom.js";

const COPIED_FOR = 2000;

/** `more` gives what else stands under a link. */
export function invitations({ links, local }, more = () => null) {
  const inOrder = [...links.filter((link) => link.seat !== null), ...links.filter((link) => link.seat === null)];
  return [
    local && h("p.note", "These links work only on this computer. For phones, start the server with ", h("code", "--host 0.0.0.0"), "."),
    h("ul.invitations", inOrder.map((link) => invitation(link, more(link)))),
  ];
}

function invitation({ seat, name, key, url }, more) {
  const address = h("input", { readonly: true, value: url, "aria-label": `Link for ${name}`, onfocus: () => address.select() });
  const copy = (event) => {
    address.select();
    // navigator.clipboard does not exist on a plain http:// address.
    if (document.execCommand("copy")) event.target.textContent = "Copied";
    setTimeout(() => (event.target.textContent = "Copy"), COPIED_FOR);
    event.target.focus();
  };
  return h(
    "li",
    h("h2", seat !== null && h("span.avatar", { "--seat": seat, "aria-hidden": "true" }, [...name][0]), name),
    h("img", { src: `/api/tables/${key}/code`, alt: `QR code for ${name}` }),
    address,
    h(
      ".buttons",
      h("button", { onclick: copy }, "Copy"),
      h("a.button.primary", { href: `/table/${key}`, target: "_blank" }, seat === null ? "Watch" : "Sit here"),
    ),
    more,
  );
}
