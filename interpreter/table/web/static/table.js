// One browser's seat at a table: shows each turn that the server sends, in order, and sends moves back.
import { Actions } from "./actions.js";
import { Board } from "./board.js";
import { Bulletin } from "./bulletin.js";
import { Deck } from "./cards.js";
import { Choice } from "./choice.js";
import { fill, h, wait } from "./dom.js";
import { Replay, result } from "./ending.js";
import { Fitting } from "./fitting.js";
import { keepingFocus, listenToKeys } from "./keyboard.js";
import { Learning } from "./learning.js";
import { hostKey, lastRead, rememberThisPage, rememberAsRead } from "./memory.js";
import { chosenPace, topBar } from "./menus.js";
import { animate, celebrate } from "./motion.js";
import { Scene } from "./scene.js";
import { Scrolling } from "./scrolling.js";
import { Line, call } from "./server.js";
import { Slip } from "./slip.js";
import { stackCopies } from "./stacks.js";
import { afterAnyTap } from "./tapping.js";
import { Words } from "./words.js";

const LONG_LOOK = 1100; // at cards that are about to be swept away
const BETWEEN_TAPS = 400; // so that a double tap is not two moves
const MOST_BEATS_AT_FULL_LENGTH = 10;
const MOST_WAITING = 300; // frames, after which nobody is taken to be reading

export function showTable(key) {
  const notice = h("p.notice", { role: "alert" });
  let table = null;
  const line = new Line(
    key,
    (message) => {
      if (message.type === "welcome") table ??= new Table(key, message, line, notice);
      if (message.type === "table" || message.type === "turn") fill(notice);
      if (message.type === "refused") fill(notice, message.text);
      table?.receive(message);
    },
    (isFinal) => {
      if (!isFinal) return fill(notice, "The connection is lost. Trying again…");
      notice.append(" ", h("a", { href: "/" }, "All games"));
    },
  );
  fill(document.body, notice);
}

class Table {
  #waiting = []; // frames not yet shown
  #isShowing = false;
  #latest = null; // of the game itself, not of a replay
  #actions = null;
  #replay = null;
  #hasRematch = false;
  #isOver = false;
  #lastTap = -Infinity;
  #restoreTheLog = null;
  #shownNumber = 0; // of the move that is being shown

  constructor(key, game, line, notice) {
    const scene = new Scene(game);
    Object.assign(this, { key, game, line, notice, deck: new Deck(game, scene), scene });
    this.board = new Board(game, this.scene, this.deck);
    this.words = new Words(this.deck, (before) => line.send({ type: "log", before }));
    this.slip = new Slip(this.words, { changed: () => this.#draw(), read: () => rememberAsRead(key, this.#shownNumber) });
    this.bulletin = new Bulletin();
    this.bar = h("section.actions", { "aria-label": "Your moves" });
    this.felt = h(".felt", { "data-wordy": this.deck.isWordy, "data-crowded": this.board.isCrowded }, this.board.far, this.words.news, this.board.near);
    this.main = h("main", this.felt, this.bar);
    this.fitting = new Fitting(this.main, this.bar);
    this.scrolling = new Scrolling(this.main, this.bar);
    const log = h("aside", { "aria-label": "What has happened" }, h("h2", "What has happened"), this.words.log);
    this.learning = new Learning();
    const top = topBar(game, key, this.words, this.board.progress);
    top.append(this.learning.element, this.bulletin.element);
    fill(document.body, h(".room", top, this.main, log), notice, this.words.announcer);
    listenToKeys(() => this.#actions?.cancel());
    addEventListener("resize", () => this.#refresh());
    rememberThisPage(game.name, game.seat === null ? "Watching" : `As ${game.names[game.seat]}`);
  }

  receive(message) {
    if (message.type === "here") this.board.present = message.seats;
    if (message.type === "rematch") this.#hasRematch = true;
    if (message.end) this.#isOver = true;
    if (message.type === "log") this.words.addEarlier(message);
    if (message.type === "seating" || message.type === "welcome") Object.assign(this.game, { names: message.names, bots: message.bots });
    if (message.type === "seating") this.bulletin.show(message.text);
    if (message.end?.by_the_host) this.bulletin.show("");
    if (message.type === "table" && message.end?.by_the_host === "dealt again") this.#rematch(message.end.text);
    if (this.slip.isWaiting && (this.#waiting.length > MOST_WAITING || message.end?.by_the_host)) this.slip.putAway();
    // After each greeting the server tells of any learning afresh, and none matters once the game is over.
    if (message.type === "welcome" || message.end) this.learning.show(null);
    if (message.type === "learning" && !this.#isOver && this.learning.show(message)) this.#refresh();
    if (message.type === "table") this.#leaveReplay();
    if (message.type === "table" || message.type === "turn" || (message.type === "replay" && this.#replay)) {
      this.#waiting.push(message);
      this.#showAll();
    } else if (["here", "rematch", "seating", "late", "refused"].includes(message.type)) {
      this.#refresh();
    }
  }

  async #refresh() {
    await afterAnyTap();
    if (this.#isShowing || !this.#latest) return;
    if (!this.#actions && !this.#replay) this.#offer();
    this.#draw();
  }

  async #showAll() {
    if (this.#isShowing) return;
    this.#isShowing = true;
    this.#actions = null;
    try {
      while (this.#waiting.length) await this.#show(this.#waiting.shift());
    } finally {
      this.#isShowing = false;
    }
    await wait(this.#lastTap + BETWEEN_TAPS - performance.now());
    if (this.#replay) return;
    await this.#refresh();
    if (!this.#actions) return;
    this.words.announce([{ words: [this.bar.querySelector(".prompt").textContent] }]);
    this.scrolling.toANewMove();
  }

  async #show(frame) {
    const { scene, words } = this;
    const isReplay = frame.type === "replay";
    if (isReplay && !this.#replay) return;
    const follows = frame.type === "turn" || (isReplay && frame.number === this.#replay.number + 1);
    const isFirstDeal = frame.type === "table" && frame.number === 0 && !this.#latest;
    const isUnread = frame.type === "table" && frame.number > Math.max(lastRead(this.key), this.#shownNumber);
    scene.seesAll = isReplay && frame.sees_all;
    if (!isReplay) this.#shownNumber = frame.number;
    follows ? words.age() : words.clear(frame.first);
    if (isFirstDeal) scene.rewind(frame);
    if (follows || isFirstDeal) {
      words.announce(frame.beats.flatMap((beat) => beat.told));
      await this.#perform(isReplay ? frame.beats.map(({ events, told }) => ({ events, told })) : frame.beats);
    } else {
      scene.recall(frame.beats);
      for (const { told, reckoning } of frame.beats) words.tell(told, !reckoning || !isUnread);
      words.age(1);
    }
    if (frame.isAfterAReplay) this.#restoreTheLog();
    scene.settle(frame);
    if (isReplay) this.#replay?.shown(frame.number);
    else this.#latest = { ...frame, isAfterAReplay: false };
    this.#draw();
    for (const index of isUnread ? frame.beats.keys() : []) await this.#reckon(frame.beats, index);
    if (isUnread) this.#draw();
    if (isReplay || !follows || !frame.end) return;
    words.announce([{ words: [frame.end.text] }]);
    if (frame.end.winners.includes(this.game.seat)) celebrate();
  }

  async #perform(beats) {
    this.scene.player = null;
    for (const [index, beat] of beats.entries()) {
      const hurry = Math.max(1, beats.filter(({ events }) => events.length).length / MOST_BEATS_AT_FULL_LENGTH, this.#waiting.length / 2);
      const pace = document.hidden || this.#waiting.length > 10 ? 0 : chosenPace() / hurry;
      const change = () => {
        this.scene.play(beat);
        this.words.tell(beat.told, !beat.reckoning);
        if (pace || beat.reckoning) this.#draw();
      };
      await this.#reckon(beats, index);
      await (pace ? animate(beat.events, this.scene, this.deck, pace, change) : change());
      if (beat.waits) await this.slip.wait();
      else if (pace && deservesALook(beat, beats.slice(index + 1), this.scene)) await wait(LONG_LOOK * pace);
    }
  }

  /** Puts a beat's words on the slip if they belong there. What goes together shares a page. */
  async #reckon(beats, index) {
    const beat = beats[index];
    if (!beat.reckoning || !beat.told.length) return;
    const later = beats.slice(index + 1).filter(({ told }) => told.length);
    const end = later.findIndex(({ follows }) => !follows);
    const page = beat.follows ? [beat] : [beat, ...later.slice(0, end < 0 ? undefined : end)];
    const showsCards = beat.told.some(({ words }) => words.some((word) => word.card));
    await this.slip.makeRoom(page.flatMap(({ told }) => told), page.length > 1 && showsCards);
    this.slip.add(beat.told);
  }

  #offer() {
    const { offers, number } = this.#latest;
    if (!offers.length || this.line.isAwaitingAnswer || performance.now() < this.#lastTap + BETWEEN_TAPS - 20) return;
    const choice = new Choice(offers);
    const play = (offer, amount) => {
      this.#lastTap = performance.now();
      this.line.send({ type: "move", number, offer: offer.number, cards: offer.subset && choice.subsetOf(offer), amount });
      this.#actions = null;
      this.scene.newCards = {};
      this.slip.putAway();
      // Should the server refuse the move, no frame will come to offer the others again.
      setTimeout(() => this.#actions || this.#refresh(), BETWEEN_TAPS);
    };
    const redraw = () => {
      this.#draw();
      this.scrolling.toWhatIsTappable();
    };
    this.#actions = new Actions(choice, this.scene, this.deck, { play, redraw });
  }

  #draw() {
    if (!Object.keys(this.scene.piles).length) return;
    keepingFocus(() => {
      this.board.draw();
      if (!this.#replay) fill(this.bar, this.slip.element, this.slip.isWaiting ? null : (this.#actions?.draw(this.felt) ?? this.#status()));
      stackCopies(this.felt);
      this.fitting.fit(!this.#isShowing && !this.#actions?.choice.picked.size);
    });
    this.main.dataset.moves = this.#latest?.number ?? 0;
    this.main.toggleAttribute("data-asked", this.#actions !== null);
    document.title = `${this.#actions ? `${this.scene.yourTurn} · ` : ""}${this.game.name}`;
  }

  #status() {
    const { game, key } = this;
    const { end, player } = this.scene;
    if (end) {
      const mayDeal = !game.is_public || Boolean(hostKey());
      return result(game, end, { key, mayDeal, hasRematch: this.#hasRematch, rematch: () => this.#rematch(), replay: () => this.#startReplay() });
    }
    const watching = game.seat === null && h("p.prompt.watching", "You are watching.");
    return [watching, player !== null && player !== game.seat && this.#waitingFor(player)];
  }

  #waitingFor(player) {
    const { game } = this;
    const isAway = this.board.present && !game.bots[player] && !this.board.present.includes(player);
    const name = game.names[player];
    const excuse = this.learning.excuse(player, name);
    if (excuse) return h("p.prompt.waiting", excuse);
    return h("p.prompt.waiting", { "data-bot": game.bots[player] }, game.bots[player] ? `${name} is thinking…` : `Waiting for ${name}${isAway ? ", who is not at the table" : ""}…`);
  }

  async #rematch(news) {
    try {
      const { key, warnings } = await call(`tables/${this.key}/rematch`, {});
      this.bulletin.keepForTheNextPage([news, ...warnings].filter(Boolean).join(" "));
      news ? location.replace(`/table/${key}`) : location.assign(`/table/${key}`);
    } catch (error) {
      const form = error.status !== 403 && h("a", { href: `/new/${this.game.game}` }, "Set the table afresh");
      fill(this.notice, h("span.preformatted", error.message), " ", form);
    }
  }

  #startReplay() {
    const leave = () => this.receive({ ...this.#latest, type: "table", isAfterAReplay: true });
    this.slip.putAway();
    this.#restoreTheLog = this.words.setAside();
    this.#replay = new Replay(this.#latest.number, { ask: (number) => this.line.send({ type: "replay", number }), leave });
    fill(this.bar, this.#replay.element);
    this.#replay.toggle.focus();
  }

  #leaveReplay() {
    this.#replay?.stop();
    this.#replay = null;
  }
}

/** Whether faces have just come into view that this same turn will take away again. */
function deservesALook({ events, told }, later, scene) {
  const isInView = ({ event, at, to }) => (event === "reveal" ? !scene.zoneOf(at)?.top : scene.zoneOf(to)?.style !== "heap");
  const shown = events.filter((event) => event.cards?.length && isInView(event));
  const places = new Set(shown.map((event) => event.to ?? event.at));
  const next = later.flatMap((beat) => beat.events);
  const isSaid = next.length > 0 && told.some(({ kind }) => kind === "saying" || kind === "reason");
  return isSaid || (places.size > 0 && next.some((event) => event.event === "gather" || places.has(event.from)));
}
