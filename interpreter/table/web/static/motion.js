// Shows a change as movement: cards fly from where they lay to where they land.
import { h, wait } from "./dom.js";

const MOST_FLYING = 6; // for one event
const FLIGHT = 380;
const EASING = "cubic-bezier(.3, .6, .3, 1)";
const calm = matchMedia("(prefers-reduced-motion: reduce)");

const all = (selector) => [...document.querySelectorAll(`.felt ${selector}`)];
const marked = (name, value) => all(`[data-${name}]`).find((element) => element.dataset[name] === value);

/** `change` redraws the table. `pace` scales the time taken. */
export async function animate(events, scene, deck, pace, change) {
  const moves = events.flatMap((event) => (event.event === "gather" ? gathering(event, scene) : event.event === "move" ? [drawnMove(event, scene)] : []));
  const before = new Map(all(".card[data-id]").map((card) => [card.dataset.id, card.getBoundingClientRect()]));
  const taken = new Set();
  const flights = moves.flatMap((move) =>
    flyers(move).map((name, index) => ({ ...move, name, index, start: find(move.from, name, taken)?.getBoundingClientRect() })),
  );
  // Before the change, which may take the card away.
  for (const event of events) if (event.event === "mark" && !calm.matches) mark(event, scene);
  change();
  const duration = FLIGHT * pace;
  if (calm.matches) return wait(moves.length ? duration : 0);
  const landed = new Set();
  const animations = [
    ...flights.map((flight) => fly(flight, find(flight.to, flight.name, landed), before, deck, duration)),
    ...all(".card[data-id]").filter((card) => !landed.has(card)).map((card) => slide(card, before.get(card.dataset.id), duration)),
    ...events.filter(({ event }) => event === "reveal").flatMap((event) => turnOver(event, duration)),
    ...events.filter(({ event }) => event === "shuffle").map((event) => riffle(event, duration)),
  ];
  for (const event of events) if (event.event === "count") flash(event);
  await Promise.allSettled(animations.filter(Boolean).map((animation) => animation.finished));
}

const drawnMove = (event, scene) => ({ ...event, from: scene.endOf(event, "from"), to: scene.endOf(event, "to") });
const cardsAt = (place) => all(".card[data-at]").filter((card) => card.dataset.at === place);

function gathering({ to }, scene) {
  const others = Object.entries(scene.piles).filter(([key, pile]) => key !== to && pile.count && !scene.zoneOf(key).bookkeeping);
  return others.map(([from, pile]) => ({ from, to, count: Math.min(pile.count, 2), cards: [] }));
}

function flyers({ count, cards }) {
  return Array.from({ length: Math.min(count, MOST_FLYING) }, (_, index) => cards[index] ?? null);
}

/** The card itself if it shows, or else the top of its pile, or else its owner's seat, or else the middle. */
function find(place, name, taken) {
  const pile = marked("place", place);
  if (!pile) return marked("seat", place.split("/")[1])?.querySelector(".avatar") ?? all(".middle")[0];
  const free = cardsAt(place).reverse().filter((card) => !taken.has(card));
  const card = free.find((each) => each.dataset.name === name) ?? free.find((each) => !each.dataset.name) ?? pile.lastChild;
  taken.add(card);
  return card;
}

const centre = (box) => [box.left + box.width / 2, box.top + box.height / 2];

function fly({ name, index, start }, target, before, deck, duration) {
  if (!start || !target) return null;
  const end = target.getBoundingClientRect();
  const isCard = (box) => Math.abs(box.height / box.width - 1.4) < 0.1;
  const width = isCard(end) ? end.width : isCard(start) ? start.width : 50;
  const at = (box) => {
    const [x, y] = centre(box);
    const scale = isCard(box) ? box.width / width : 0.6;
    return { transform: `translate(${x - width / 2}px, ${y - width * 0.7}px) scale(${scale})`, opacity: isCard(box) ? 1 : 0 };
  };
  const ghost = h(".flying", { "--w": `${width}px`, "aria-hidden": "true" }, deck.card(name));
  const timing = { duration, delay: index * duration * 0.12, easing: EASING, fill: "both" };
  document.body.append(ghost);
  if (target.dataset.id && !before.has(target.dataset.id)) {
    target.animate({ opacity: [0, 0] }, { ...timing, fill: "backwards" });
  }
  const flight = ghost.animate([at(start), at(end)], timing);
  flight.onfinish = flight.oncancel = () => ghost.remove();
  return flight;
}

function slide(card, start, duration) {
  const end = card.getBoundingClientRect();
  if (!start || (start.left === end.left && start.top === end.top)) return null;
  return card.animate({ translate: [`${start.left - end.left}px ${start.top - end.top}px`, "0 0"] }, { duration, easing: EASING });
}

function turnOver({ at, cards }, duration) {
  const shown = cardsAt(at).filter((card) => cards.includes(card.dataset.name));
  return shown.map((card) => card.animate({ scale: ["0 1", "1 1"] }, { duration, easing: EASING }));
}

function riffle({ at }, duration) {
  return marked("place", at)?.animate({ rotate: ["0deg", "-7deg", "7deg", "-4deg", "0deg"] }, { duration });
}

function flash({ at, by }) {
  const counter = marked("count", at);
  if (!counter) return;
  counter.animate({ scale: [1, 1.25, 1] }, 450);
  if (by) float(counter, by);
}

function mark({ card, label, by }, scene) {
  const { key, card: meant } = scene.named(card);
  const element = meant && cardsAt(key).find(({ dataset }) => dataset.index === String(meant.index));
  if (element && by) float(element, by, h("small", ` ${label}`));
}

function float(element, by, label) {
  const [x, y] = centre(element.getBoundingClientRect());
  const change = h(".change", { "--x": `${x}px`, "--y": `${y}px`, "aria-hidden": "true" }, by > 0 ? `+${by}` : `−${-by}`, label);
  change.addEventListener("animationend", () => change.remove());
  document.body.append(change);
}

export function celebrate() {
  if (calm.matches) return;
  const sign = (index) => `${"♠♥♣♦"[index % 4]}\ufe0e`;
  const pieces = Array.from({ length: 36 }, (_, index) => h("i", { "--seat": index, "--x": Math.random(), "--late": Math.random() }, sign(index)));
  const confetti = h(".confetti", { "aria-hidden": "true" }, pieces);
  document.body.append(confetti);
  setTimeout(() => confetti.remove(), 4000);
}
