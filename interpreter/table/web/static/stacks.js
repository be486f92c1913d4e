// Lays the copies in play that look alike on one another, with their count.
import { grouped, h } from "./dom.js";

const cardOf = (piece) => (piece.matches(".card") ? piece : piece.firstChild);

/** Runs once the offers are drawn, as copies that are picked, or are different moves, must lie apart. */
export function stackCopies(felt) {
  for (const row of felt.querySelectorAll(".field-row")) {
    const pieces = [...row.children].filter((piece) => cardOf(piece)?.dataset.look);
    const lookOf = (card) => [card.dataset.look, card.dataset.token, card.getAttribute("aria-pressed")].join();
    for (const copies of grouped(pieces, (piece) => lookOf(cardOf(piece))).values()) if (copies.length > 1) stack(copies);
  }
}

/** The covered copies keep a place on the page, for cards to fly from and to. */
function stack(copies) {
  const [top, ...covered] = copies.map(cardOf);
  const pile = h(".alike");
  copies[0].before(pile);
  pile.append(...copies, h("b.left", { "aria-hidden": "true" }, `×${copies.length}`));
  top.setAttribute("aria-label", `${copies.length} of ${top.getAttribute("aria-label")}`);
  for (const card of covered) card.classList.remove("offered");
  for (const number of pile.querySelectorAll(".number")) number.remove();
}
