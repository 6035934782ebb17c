// A puzzle's board as something to touch: it shows a position, and says which counter the reader
// chose. The figure has a group with data-counter for each counter, and may have groups with
// data-track that light up for a move.
"use strict";

/* global Player */
/* exported Counters */
class Counters {
  /** @type {Map<number, SVGElement>} */
  #counters = new Map();
  /** @type {Move | undefined} The move whose track is lit when nothing is pointed at. */
  #resting;
  /** The last click. */
  #clicked = { counter: 0, time: 0 };
  #stage;
  #rules;
  #position;
  #play;

  /**
   * @param {HTMLElement} stage
   * @param {Rules} rules
   * @param {(counter: number) => void} play
   */
  constructor(stage, rules, play) {
    this.#stage = stage;
    this.#rules = rules;
    this.#position = rules.puzzle.start;
    this.#play = play;
    for (const element of stage.querySelectorAll("g[data-counter]")) {
      if (element instanceof SVGElement) this.#add(Number(element.dataset.counter), element);
    }
    stage.querySelector("svg")?.setAttribute("role", "group");
    stage.querySelector("svg")?.setAttribute("aria-label", "The puzzle's counters");
    this.#offerFocus(this.#position[rules.moves(this.#position)[0].place]);
    document.addEventListener("keydown", (event) => this.#press(event));
  }

  /**
   * @param {Position} position
   * @param {Move} [move] The move to light.
   * @param {number} [hinted] The counter to pick out.
   */
  show(position, move, hinted) {
    this.#position = position;
    for (const [counter, element] of this.#counters) {
      const place = position.indexOf(counter);
      const [x, y] = this.#rules.puzzle.places[place];
      const home = this.#rules.puzzle.solved[place] === counter ? ", at home" : "";
      element.style.transform = `translate(${x}px, ${y}px)`;
      element.setAttribute("aria-label", `Counter ${counter}${home}`);
      element.classList.toggle("hinted", counter === hinted);
      Player.enable(element, this.#rules.moveOf(position, counter) !== undefined);
    }
    if (hinted) {
      this.#offerFocus(hinted);
      // A click that follows a hint is never the second half of a double click.
      this.#clicked.counter = 0;
    }
    this.#resting = move;
    this.#light(move);
  }

  /**
   * @param {number} counter
   * @param {SVGElement} element
   */
  #add(counter, element) {
    this.#counters.set(counter, element);
    element.setAttribute("role", "button");
    element.addEventListener("click", (event) => {
      // The second half of a double click would take the move back. Not every browser counts taps.
      const isSecond = event.detail > 1 || event.timeStamp - this.#clicked.time < 400;
      if (!isSecond || counter !== this.#clicked.counter) this.#play(counter);
      this.#clicked = { counter, time: event.timeStamp };
    });
    element.addEventListener("focus", () => this.#offerFocus(counter));
    element.addEventListener("pointerenter", () => this.#light(this.#rules.moveOf(this.#position, counter)));
    element.addEventListener("pointerleave", () => this.#light(this.#resting));
  }

  /**
   * The board is one stop for the Tab key.
   * @param {number} wanted
   */
  #offerFocus(wanted) {
    for (const [counter, element] of this.#counters) element.tabIndex = counter === wanted ? 0 : -1;
  }

  /** @param {Move | undefined} move */
  #light(move) {
    for (const track of this.#stage.querySelectorAll("[data-track]")) {
      track.setAttribute("display", track.getAttribute("data-track") === `${move?.track}` ? "inline" : "none");
    }
  }

  /**
   * Whether an arrow is meant for this board. With no focus, a board in view takes those that point
   * sideways, and the others too if the pointer is on it: elsewhere they must scroll the page.
   * @param {KeyboardEvent} event
   */
  #owns({ key, target }) {
    const { top, bottom } = this.#stage.getBoundingClientRect();
    if (top + bottom < 0 || top + bottom > 2 * window.innerHeight) return this.#stage.matches(":focus-within");
    if (target !== document.body) return this.#stage.parentElement?.matches(":focus-within");
    return key === "ArrowLeft" || key === "ArrowRight" || this.#stage.querySelector("svg:hover") !== null;
  }

  /**
   * An arrow makes the move that the table gives it, or else turns to the next counter.
   * @param {KeyboardEvent} event
   */
  #press(event) {
    if (event.altKey || event.ctrlKey || event.metaKey || event.defaultPrevented) return;
    const [counter, element] = [...this.#counters].find(([, element]) => element.tabIndex === 0) ?? [0];
    const way = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 }[event.key];
    const moves = this.#rules.moves(this.#position);
    if (event.target === element && (event.key === "Enter" || event.key === " ")) {
      if (!event.repeat) this.#play(counter);
    } else if (way === undefined || !this.#owns(event)) {
      return;
    } else if (moves.some((move) => move.key)) {
      const move = moves.find((move) => move.key === event.key);
      const moved = move ? this.#position[move.place] : counter;
      this.#counters.get(moved)?.focus();
      if (move) this.#play(moved);
    } else {
      const order = this.#position.filter((other) => other !== 0);
      const next = event.target === element ? order.at((order.indexOf(counter) + way) % order.length) : counter;
      this.#counters.get(next ?? counter)?.focus();
      this.#light(this.#rules.moveOf(this.#position, next ?? counter));
    }
    event.preventDefault();
  }
}
