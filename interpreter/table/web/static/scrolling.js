// Scrolls a table that is too tall for the screen to what the move needs.

const MARGIN = 8;
// A player has a button as well, and so need not be in sight.
const TAPPABLE = '.felt .offered:not(.unfit, .plate > *, [aria-pressed="true"])';
const WORTH_SEEING = [".middle > .zones .zone:not(.heap-zone, .supply-zone):has(.card)", ".near [data-front]", ".middle [data-front]", ".others .plate"];

export class Scrolling {
  #tappable = new Set();

  constructor(main, bar) {
    Object.assign(this, { main, bar });
  }

  toANewMove() {
    this.#tappable.clear();
    this.main.scrollTop = this.main.scrollHeight;
    this.toWhatIsTappable();
  }

  /** Leaves the table where the player put it, unless there is something new to tap, or nothing in sight. */
  toWhatIsTappable() {
    const all = (selector) => [...this.main.querySelectorAll(selector)].reverse();
    const tappable = all(TAPPABLE);
    const woken = tappable.filter(({ dataset }) => !this.#tappable.has(dataset.id));
    const isNew = this.#tappable.size === 0;
    this.#tappable = new Set(tappable.map(({ dataset }) => dataset.id));
    if (woken.length || !tappable.some((element) => this.#isInSight(element))) {
      this.#show([...woken, ...tappable, ...(tappable.length || isNew ? WORTH_SEEING.flatMap(all) : [])]);
    }
  }

  #isInSight(element) {
    const { top, bottom } = element.getBoundingClientRect();
    return top >= this.main.getBoundingClientRect().top && bottom <= this.bar.getBoundingClientRect().top;
  }

  /** As many of them as fit together, the first above all, by the shortest way. */
  #show(elements) {
    const ceiling = this.main.getBoundingClientRect().top + MARGIN;
    const floor = this.bar.getBoundingClientRect().top - MARGIN;
    let [top, bottom] = [Infinity, -Infinity];
    for (const box of elements.map((element) => element.getBoundingClientRect())) {
      const wider = [Math.min(top, box.top), Math.max(bottom, box.bottom)];
      if (wider[1] - wider[0] <= floor - ceiling) [top, bottom] = wider;
    }
    this.main.scrollTop += Math.min(top - ceiling, 0) + Math.max(bottom - floor, 0);
  }
}
