// One run of the scrambler on the page: its grid of words, and a dot for each pair of words, which
// is filled once they have been neighbours.
"use strict";

/**
 * @typedef {object} Run
 * @property {string} title
 * @property {number[][]} grids The word in each cell of each grid.
 * @property {number[]} first For each pair, the first grid in which its words are neighbours.
 *
 * @typedef {object} Scrambler
 * @property {number} side
 * @property {string[]} words
 * @property {number[][]} edges The pairs of neighbouring cells.
 * @property {number[][]} pairs The two words of each pair.
 * @property {[Run, Run]} runs The shorter run, then the longer.
 */

/* global Player, Fit */
/* exported racePanel */

/**
 * @param {Scrambler} data
 * @param {Run} run
 */
function racePanel({ side, words, edges, pairs, runs }, run) {
  const { element } = Player;
  const tiles = words.map(() => element("span", { class: "scrambler-tile" }));
  const dots = pairs.map(() => element("i", {}));
  const links = element("div", { class: "scrambler-links" });
  const grid = element("div", { class: "scrambler-grid", role: "img" }, links, ...tiles);
  const [count, tally] = [element("span", {}), element("b", {})];
  const root = element(
    "div",
    { class: "scrambler-run" },
    element("div", { class: "scrambler-title" }, element("b", {}, run.title), count),
    grid,
    element("div", { class: "scrambler-dots", "aria-hidden": "true" }, ...dots),
    element("div", { class: "scrambler-tally" }, tally, ` of ${pairs.length} pairs have met`),
  );
  let names = words;
  let shown = -1;
  new ResizeObserver(letter).observe(grid);

  /**
   * Sets an element between two cells, or on one.
   * @param {HTMLElement} part
   * @param {number} a
   * @param {number} b
   */
  function place(part, a, b) {
    part.style.setProperty("--x", `${((a % side) + (b % side)) / 2}`);
    part.style.setProperty("--y", `${(Math.floor(a / side) + Math.floor(b / side)) / 2}`);
  }

  /**
   * The shorter run's grids each have a colour; all later ones share one.
   * @param {number} grid
   */
  function colour(grid) {
    return grid < runs[0].grids.length ? `var(--s${grid})` : "var(--muted)";
  }

  /** @param {number} grid */
  function metBy(grid) {
    return run.first.filter((first) => first <= grid).length;
  }

  function describe() {
    grid.setAttribute("aria-label", `Row by row: ${run.grids[Math.max(shown, 0)].map((word) => names[word]).join(", ")}`);
  }

  /** Fits each name to its tile. A narrow screen hides one grid, whose tiles then have no size. */
  function letter() {
    const box = { width: tiles[0].clientWidth - 4, height: tiles[0].clientHeight - 2, least: 8, most: 13.5 };
    for (const [word, name] of box.width > 0 ? names.entries() : []) {
      const { lines, size } = Fit.into(name, box);
      const text = element("span", {}, ...lines.map((line) => element("div", {}, line)));
      text.style.font = `bold ${size}px / ${Fit.LEADING} ${Fit.FAMILY}`;
      tiles[word].replaceChildren(text);
    }
  }

  /** @param {string[]} typed */
  function rename(typed) {
    names = typed;
    tiles.forEach((tile, word) => (tile.dataset.word = names[word]));
    pairs.forEach(([a, b], pair) => (dots[pair].title = `${names[a]} and ${names[b]}`));
    letter();
    describe();
  }

  /** @param {number} wanted */
  function turnTo(wanted) {
    const now = Math.min(wanted, run.grids.length - 1);
    if (now === shown) return;
    shown = now;
    const cells = run.grids[now];
    cells.forEach((word, cell) => place(tiles[word], cell, cell));
    const link = (/** @type {number[]} */ [a, b]) => {
      const pair = pairs.findIndex((two) => two.includes(cells[a]) && two.includes(cells[b]));
      const bar = element("i", { class: run.first[pair] === now ? "fresh" : "" });
      bar.classList.toggle("upright", b - a === side);
      place(bar, a, b);
      return bar;
    };
    links.replaceChildren(...edges.map(link));
    links.style.color = colour(now);
    run.first.forEach((first, pair) => {
      dots[pair].classList.toggle("met", first <= now);
      dots[pair].style.color = colour(first);
    });
    count.textContent = `grid ${now + 1}`;
    tally.textContent = `${metBy(now)}`;
    describe();
  }

  return { root, rename, turnTo, metBy };
}
