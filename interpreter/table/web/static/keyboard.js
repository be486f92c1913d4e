// Keeps the keyboard's place while the table is redrawn, and lets the arrows move among what can be played.

const PLAYABLE = ".near .offered, .far .offered, .actions .offered, .actions .buttons button";
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };
let isInUse = false;

export function listenToKeys(cancel) {
  addEventListener("pointerdown", () => (isInUse = false));
  addEventListener("keydown", (event) => {
    isInUse = true;
    if (event.target.closest("dialog, input, select") || event.altKey || event.metaKey || event.ctrlKey) return;
    if (event.key === "Escape") cancel();
    if (event.repeat && event.key === "Enter") event.preventDefault();
    const playable = [...document.querySelectorAll(PLAYABLE)];
    if (!(event.key in STEPS) || !playable.length) return;
    event.preventDefault();
    const at = playable.indexOf(document.activeElement);
    playable.at(at < 0 ? 0 : (at + STEPS[event.key]) % playable.length).focus();
  });
}

export function keepingFocus(redraw) {
  const mark = document.activeElement?.dataset.focus;
  redraw();
  if (document.activeElement !== document.body) return;
  const same = mark && [...document.querySelectorAll("[data-focus]")].find((element) => element.dataset.focus === mark);
  (same || (isInUse && document.querySelector(PLAYABLE)) || null)?.focus({ preventScroll: !isInUse });
}

/** Once nothing is left to pick. */
export function focusOnTheMove() {
  if (isInUse) document.querySelector(".actions button.move")?.focus();
}
