import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { IS_FIREFOX, PHONE, assertAccessible, assertFits, open, player, project, walecki } from "./harness.mjs";

/** @typedef {import("playwright-core").Locator} Locator */

/**
 * The words as the reader sees them, row by row.
 * @param {Locator} run
 */
function wordsIn(run) {
  return run.locator(".scrambler-tile").evaluateAll((tiles) =>
    tiles
      .map((tile) => ({ word: String(tile.dataset.word), box: tile.getBoundingClientRect() }))
      .sort((a, b) => a.box.y - b.box.y || a.box.x - b.box.x)
      .map(({ word }) => word),
  );
}

/** @param {string[]} words */
function neighbours(words) {
  return words.flatMap((word, cell) => {
    const beside = [...(cell % 4 < 3 ? [cell + 1] : []), ...(cell < 12 ? [cell + 4] : [])];
    return beside.map((other) => [word, words[other]].sort().join("|"));
  });
}

test("the dots count the pairs that the reader has seen side by side", async (t) => {
  const { figure, press } = player(await open(t, "index.html"), "scrambler");
  const runs = await figure.locator(".scrambler-run").all();
  const seen = runs.map(() => new Set());
  for (let grid = 1; grid <= 5; grid++) {
    if (grid > 1) await press("Scramble");
    for (const [index, run] of runs.entries()) {
      for (const pair of neighbours(await wordsIn(run))) seen[index].add(pair);
      assert.equal(await run.locator(".met").count(), seen[index].size);
    }
    assert.equal(seen[0].size, 24 * grid);
  }
  assert.equal(`${seen[1].size}`, walecki("show", "designs.scrambler", "fact=random-pairs"));
});

test("chance fills every dot in the end", async (t) => {
  const { figure, button, press, said } = player(await open(t, "index.html"), "scrambler");
  for (let grid = 1; grid < 5; grid++) await press("Scramble");
  await press("Let chance finish");
  await button("Start again").waitFor();
  assert.equal(await figure.locator(".met").count(), 240);
  const shuffles = walecki("show", "designs.scrambler", "fact=shuffles");
  assert.match(await said(), new RegExp(`took ${shuffles} shuffles`));
  await press("Start again");
  assert.equal(await figure.locator(".met").count(), 48);
});

test("a reader's words go into the grid as text, and a wrong list is explained", async (t) => {
  const page = await open(t, "index.html", PHONE);
  const { figure, press } = player(page, "scrambler");
  const run = figure.locator(".scrambler-run").first();
  const advice = figure.locator(".scrambler-editor").getByRole("status");
  const type = (/** @type {string} */ text) => figure.getByRole("textbox").fill(text);
  const letters = [..."abcdefghijklmnop"];
  const odd = ["<img src=x>", "&lt", "ice cream", "żółć", "x".repeat(40), ...letters.slice(5)];

  await press("Your words");
  await type(letters.join(" "));
  assert.deepEqual(await wordsIn(run), letters);
  await type(`${odd.join(",\n")},`);
  assert.deepEqual(await wordsIn(run), odd);
  assert.equal(await figure.locator("img").count(), 0);
  await assertFits(page);

  await type(letters.slice(1).join(", "));
  assert.equal(await advice.innerText(), "That is 15 words; the grid takes 16.");
  await type(["ice cream", ...letters.slice(2)].join(", "));
  assert.equal(await advice.innerText(), "That is 15 words, with “ice cream” as one; the grid takes 16.");
  await type(["x".repeat(41), ...letters.slice(1)].join(", "));
  assert.match(await advice.innerText(), /is longer than 40 letters/);
  await type(["B", ...letters.slice(1)].join(", "));
  assert.equal(await advice.innerText(), "“b” is there twice.");
  assert.deepEqual(await wordsIn(run), odd);
});

const PHRASES = [
  ...["banana", "watermelon", "mmmmmm", "internationalisation", "ice cream", "rock & roll", "the Lord of the Rings", "Jr."],
  ...["a rolling stone gathers no moss at all", "W".repeat(40), "mother-in-law", "100% <b>", "Straße", "a+b=c?", "Hello, world", "#1"],
];

/** A phrase as the sheet has it, where the end of a line may stand for a space or add a hyphen. */
const capitals = (phrase) => phrase.toUpperCase().replace(/[ -]/g, "");

/** Opens the home page, and types into its editor. */
async function typed(t, text, options) {
  const page = await open(t, "index.html", options);
  const controls = player(page, "scrambler");
  await controls.press("Your words");
  const type = (text) => controls.figure.getByRole("textbox").fill(text);
  await type(text);
  return { ...controls, page, type, words: () => wordsIn(controls.figure.locator(".scrambler-run").first()) };
}

test("words may be separated in any mixture of ways", async (t) => {
  const { type, words } = await typed(t, "");
  const letters = [..."abcdefghijklmnop"];
  for (const [text, first] of [
    ["a b c d, e f g h\ni, j; k\tl | m n o p", "a"],
    ["ice cream, b, c, d\ne f g h\ni j k l\nm n o p", "ice cream"],
    [`"New  York" ${letters.slice(1).join(" ")}`, "New York"],
    [letters.map((letter, at) => `${at + 1}. ${letter}`).join("\n"), "a"],
    [["yes, no", ...letters.slice(1)].join("\n"), "yes, no"],
    [['"yes, no"', ...letters.slice(1)].join(", "), "yes, no"],
  ]) {
    await type(text);
    assert.deepEqual(await words(), [first, ...letters.slice(1)], text);
  }
});

test("a short list of names is counted as names, and nothing is offered until it is complete", async (t) => {
  const { page, figure, type } = await typed(t, "");
  const names = (count, joint) => Array.from({ length: count }, (_, at) => `Ann${at}${joint}Lee${at}`);
  for (const [text, count] of [[names(10, " ").join(", "), 10], [names(8, " ").join(", "), 8], [names(10, ", ").join("\n"), 10], [[..."abcdefghijklmno"].join(" "), 15]]) {
    await type(text);
    await figure.getByText(`That is ${count} words`).waitFor();
  }
  assert.equal(await figure.locator(".scrambler-editor :is(a[href], svg)").count(), 0);
  assert.ok(await figure.getByRole("button", { name: "Print" }).isDisabled());
  await page.reload();
  await figure.getByText(/^That is 15 words/).waitFor();
});

test("the sheet narrows a long word, and cuts only a huge one, with hyphens", async (t) => {
  const { figure } = await typed(t, PHRASES.join("\n"));
  const tiles = await figure.locator(".scrambler-sheet > svg > g:first-of-type > g").evaluateAll(lettering);
  assert.deepEqual(tiles[3].lines, ["INTERNATIONALISATION"]);
  assert.match(tiles[9].lines.join(" "), /^(W+- )+W+$/);
});

/** Runs in the page: each tile's words, how they lie, and whether any ink is outside the tile. */
function lettering(tiles) {
  return tiles.map((tile) => {
    // Firefox pads the rectangle of SVG text on the screen, but not its own box.
    const drawn = (shape) => DOMRect.fromRect(shape.getBBox());
    const frame = tile instanceof SVGElement ? drawn(tile.firstChild) : tile.getBoundingClientRect();
    const lines = [...tile.querySelectorAll("div, text")];
    const boxes = lines.map((line) => {
      const range = new Range();
      range.selectNodeContents(line);
      return line instanceof SVGElement ? drawn(line) : range.getBoundingClientRect();
    });
    const isInside = (box) => box.left >= frame.left && box.right <= frame.right && box.top >= frame.top - 1 && box.bottom <= frame.bottom + 1;
    return { lines: lines.map((line) => line.textContent), size: parseFloat(getComputedStyle(lines[0]).fontSize), fits: boxes.every(isInside) };
  });
}

test("every word fits its tile, and only a very long one is cut or small", async (t) => {
  const { page, figure } = await typed(t, PHRASES.join("\n"));
  for (const width of [1280, 600, 360]) {
    await page.setViewportSize({ width, height: 740 });
    await page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
    for (const tiles of [".scrambler-run:first-child .scrambler-tile", ".scrambler-sheet > svg > g:first-of-type > g"]) {
      const measured = await figure.locator(tiles).evaluateAll(lettering);
      assert.equal(measured.length, PHRASES.length);
      measured.forEach(({ lines, size, fits }, at) => {
        const where = `${lines.join("⏎")} at ${size} px, in a window of ${width}`;
        assert.ok(fits, where);
        assert.equal(capitals(lines.join("")), capitals(PHRASES[at]));
        if (PHRASES[at].length <= 21) assert.ok(size >= 8, where);
        if (/^\w+$/.test(PHRASES[at]) && PHRASES[at].length <= (width === 600 ? 6 : 10)) assert.equal(lines.length, 1, where);
      });
    }
  }
});

test("one's own words outlast a reload, and their link gives them to someone else", async (t) => {
  const { page, figure, words } = await typed(t, PHRASES.join("\n"), PHONE);
  await assertAccessible(page);
  await page.reload();
  assert.deepEqual(await words(), PHRASES);
  const link = await figure.getByRole("link", { name: "Copy link" }).getAttribute("href");
  const other = await open(t, `index.html${link}`);
  assert.deepEqual(await wordsIn(other.locator(".scrambler-run").first()), PHRASES);
  const cut = await open(t, `index.html${link.slice(0, link.indexOf("%") + 2)}`);
  await cut.getByText("The link is damaged. That is 5 words").waitFor();
});

test("the downloaded sheet has five grids in which every two words meet once", async (t) => {
  const { figure } = await typed(t, PHRASES.join("\n"));
  const url = await figure.getByRole("link", { name: "Download" }).getAttribute("href");
  const file = join(project({}), "grids.svg");
  writeFileSync(file, await (await fetch(url)).text());
  const grids = await (await open(t, file)).evaluate(() => {
    const place = (tile) => tile.firstChild.getBoundingClientRect();
    const inOrder = (grid) => [...grid.querySelectorAll("g")].sort((a, b) => place(a).y - place(b).y || place(a).x - place(b).x);
    return [...document.querySelectorAll("svg > g")].map((grid) => inOrder(grid).map((tile) => tile.textContent));
  });
  assert.deepEqual(grids[0].map(capitals), PHRASES.map(capitals));
  assert.deepEqual([grids.length, new Set(grids.flatMap(neighbours)).size], [5, 120]);
});

test("the sheet is printed alone, on one page", { skip: IS_FIREFOX && "only Chromium is asked for a PDF" }, async (t) => {
  const { page } = await typed(t, PHRASES.join("\n"), { colorScheme: "dark" });
  for (const format of ["A4", "Letter"]) {
    const text = execFileSync("pdftotext", ["-", "-"], { input: await page.pdf({ format }), encoding: "utf8" });
    assert.deepEqual([/\f/g, /BANANA/g].map((pattern) => text.match(pattern).length), [1, 5]);
    assert.doesNotMatch(text, /walecki|Shuffle/);
  }
});

test("without JavaScript the still figure shows the fifth grid", async (t) => {
  const { figure } = player(await open(t, "index.html", { javaScriptEnabled: false }), "scrambler");
  assert.match(String(await figure.locator("svg").textContent()), /120 of 120 pairs/);
});
