// A game of a puzzle of counters: its buttons, its words, and its state. The page's address holds the
// position and then all that Undo can take back, as in #m13=POSITION;EARLIER_POSITION;5;11.
"use strict";

/* global Player, Rules, Counters, State */
Player.each("moves", (stage, /** @type {Puzzle} */ puzzle) => {
  const INVITATION = "Choose a counter to move it into the hole.";
  const rules = new Rules(puzzle);
  const board = new Counters(stage, rules, play);
  let position = puzzle.start;
  /** @type {(number | Position)[]} Each counter that was moved, and each position that Scramble or Reset replaced. */
  let past = [];

  const status = Player.status();
  const count = Player.element("span", { class: "player-count" });
  const scramble = Player.button("Scramble", () => begin(rules.scrambled(), "Scrambled."));
  const reset = Player.button("Reset", () => begin(puzzle.start, "This is the starting position. Undo brings your game back."));
  const undo = Player.button("Undo", takeBack);
  const hint = Player.button("Hint", giveHint);
  const link = Player.copyLink("Link", status);
  link.title = "Copy a link to this position";
  const bar = Player.element("div", { class: "player-bar" }, scramble, reset, undo);
  bar.append(...(puzzle.farthest === null ? [] : [hint]), link, count);
  stage.after(Player.element("div", { class: "player" }, bar, status));

  const caveat = Player.element("i", { class: "player-caveat" }, "The board has left its starting position. Reset puts it back.");
  stage.parentElement?.querySelector("figcaption")?.append(caveat);
  const state = State.slot(puzzle.name, stage, restore);
  show(INVITATION);

  function isAsDrawn() {
    return Rules.key(position) === Rules.key(puzzle.start);
  }

  /** The moves since the last Scramble or Reset. */
  function moves() {
    return past.length - 1 - past.findLastIndex(Array.isArray);
  }

  /**
   * @param {string} message
   * @param {Move} [move] The move to light.
   * @param {number} [hinted] The counter to pick out.
   */
  function show(message, move, hinted) {
    board.show(position, move, hinted);
    Player.enable(reset, moves() > 0 || !isAsDrawn());
    Player.enable(undo, past.length > 0);
    Player.enable(hint, !rules.isSolved(position));
    caveat.hidden = isAsDrawn();
    link.href = `#${state.key}=${position}`;
    count.textContent = Player.count(moves(), "move");
    status.textContent = message;
  }

  /**
   * Shows a change that the reader made, and records it.
   * @param {string} message
   * @param {Move} [move]
   */
  function change(message, move) {
    show(message, move);
    state.set(past.length === 0 && isAsDrawn() ? undefined : [position, ...past].join(";"));
  }

  /**
   * @param {Position} start
   * @param {string} message
   */
  function begin(start, message) {
    past.push(position);
    position = start;
    change(message);
  }

  /** @param {number} counter */
  function play(counter) {
    const move = rules.moveOf(position, counter);
    if (!move) return show(`${counter} is not next to the hole.`);
    position = Rules.after(position, move);
    past.push(counter);
    if (rules.isSolved(position)) return change(`Solved in ${Player.count(moves(), "move")}.`);
    const swapped = move.swaps.filter((pair) => !pair.includes(move.place));
    const words = swapped.map(([a, b]) => `; ${position[a]} and ${position[b]} changed places`);
    change(`Moved ${counter}${words.join("")}.`, move);
  }

  /**
   * The position before an item of the past, unless that is a move which cannot have been made.
   * @param {Position} after
   * @param {number | Position} item
   */
  function before(after, item) {
    if (Array.isArray(item)) return item;
    const move = rules.moveOf(after, item);
    return move && Rules.after(after, move);
  }

  function takeBack() {
    const item = past.pop() ?? position;
    const move = Array.isArray(item) ? undefined : rules.moveOf(position, item);
    position = before(position, item) ?? position;
    change(move ? `Took back the move of ${item}.` : "This is the position that you had before.", move);
  }

  function giveHint() {
    const best = rules.hint(position);
    if (!best) return show("No moves solve this position.");
    const counter = position[best.move.place];
    show(`Move ${counter}. The shortest solution has ${Player.count(best.length, "move")}.`, best.move, counter);
  }

  /** @param {string} text */
  function parse(text) {
    const words = text.split(",");
    const isPosition = words.length === puzzle.solved.length && puzzle.solved.every((counter) => words.includes(`${counter}`));
    return isPosition ? words.map(Number) : puzzle.solved.find((counter) => counter > 0 && `${counter}` === text);
  }

  /**
   * @param {string | undefined} value
   * @param {boolean} isLink
   */
  function restore(value, isLink) {
    const [first, ...rest] = State.decode(value).split(";").map(parse);
    position = Array.isArray(first) ? first : puzzle.start;
    past = [];
    if (value === undefined) return show(INVITATION);
    if (!Array.isArray(first)) return show(`The link is damaged: a position has each of 0 to ${puzzle.solved.length - 1} once.`);
    const items = rest.flatMap((item) => (item === undefined ? [] : [item]));
    const origin = items.reduceRight((/** @type {Position | undefined} */ after, item) => after && before(after, item), position);
    if (origin && items.length === rest.length) past = items;
    show(isLink ? "This is the position in the link." : "Your game is as you left it.");
  }
});
