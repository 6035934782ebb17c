import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertFits, build, open, player, tap, walecki } from "./harness.mjs";

const M13 = "puzzles/m13.html";
const SOLVED = "0,1,2,3,4,5,6,7,8,9,10,11,12";
const BLOG = "3,4,7,5,8,2,11,9,10,1,12,0,6";

/**
 * @param {import("playwright-core").Page} page
 * @param {number} [index]
 */
function puzzle(page, index) {
  const controls = player(page, "moves", index);
  const link = controls.figure.getByRole("link", { name: "Link", exact: true });
  return {
    ...controls,
    link,
    counter: (/** @type {number} */ n) => controls.figure.locator(`[data-counter="${n}"]`),
    position: async () => String(await link.getAttribute("href")).split("=")[1],
    count: () => controls.figure.locator(".player-count").innerText(),
  };
}

/**
 * Follows the hints to the end, and holds their number to the program's own search.
 * @param {ReturnType<typeof puzzle>} game
 */
async function assertHintsAreShortest(game) {
  const start = await game.position();
  const distance = Number(walecki("show", "m13.distance", `position=${start}`));
  assert.ok(distance > 0, start);
  for (let left = distance; left > 0; left--) {
    await game.press("Hint");
    assert.match(await game.said(), new RegExp(`has ${left} moves?\\.`), start);
    await game.figure.locator(".hinted").click();
  }
  assert.equal(await game.position(), SOLVED);
  assert.match(await game.said(), new RegExp(`^Solved in ${distance} move`));
}

test("the hints solve a scrambled M13, and an antipode, in the fewest moves", async (t) => {
  const page = await open(t, M13);
  const game = puzzle(page);
  for (let round = 0; round < 2; round++) {
    await game.press("Scramble");
    await assertHintsAreShortest(game);
  }
  const [antipode] = JSON.parse(walecki("show", "m13.antipodes", "--format=json")).table.rows[0];
  await assertHintsAreShortest(puzzle(await open(t, `${M13}#m13=${antipode}`)));
});

test("a hint can be followed at once, even with the counter that was just moved", async (t) => {
  const game = puzzle(await open(t, `${M13}#m13=${SOLVED}`));
  await game.figure.evaluate((figure) => {
    const click = (element) => element.dispatchEvent(new MouseEvent("click"));
    click(figure.querySelector('[data-counter="5"]'));
    click([...figure.querySelectorAll("button")].find((button) => button.textContent === "Hint"));
    click(figure.querySelector(".hinted"));
  });
  assert.match(await game.said(), /^Solved in 2 moves/);
});

test("a tap moves three counters and lights their line, and undo takes it back", async (t) => {
  const page = await open(t, M13, PHONE);
  const game = puzzle(page);
  await game.figure.scrollIntoViewIfNeeded();
  const box = (/** @type {number} */ n) =>
    game.counter(n).evaluate((counter) => {
      const [own, board] = [counter, counter.closest("svg")].map((element) => element.getBoundingClientRect());
      return { x: Math.round(own.x - board.x), y: Math.round(own.y - board.y), width: Math.round(own.width) };
    });
  const [eight, nine] = [await box(8), await box(9)];
  assert.ok(eight && eight.width >= 40, "a counter is large enough for a finger");

  await tap(game.counter(11));
  assert.equal(await game.position(), walecki("show", "m13.move", `position=${BLOG}`, "counter=11"));
  assert.deepEqual([await box(9), await box(8)], [eight, nine]);
  assert.match(await game.said(), /^Moved 11; (8 and 9|9 and 8) changed places/);
  assert.equal(await game.figure.locator("[data-track]:visible").getAttribute("data-track"), "6");
  assert.equal(await game.count(), "1 move");

  await game.press("Undo");
  assert.deepEqual([await game.position(), await game.count()], [BLOG, "0 moves"]);
  assert.ok(await game.button("Undo").isDisabled());
  await assertFits(page);
});

test("the keyboard picks a counter and moves it", async (t) => {
  const page = await open(t, `${M13}#m13=${SOLVED}`);
  const game = puzzle(page);
  await game.button("Scramble").focus();
  for (const key of ["Shift+Tab", "Enter"]) await page.keyboard.press(key);
  assert.equal(await game.count(), "1 move");
  await page.keyboard.press("Space");
  await game.counter(1).focus();
  for (const key of ["ArrowLeft", "ArrowLeft", "Enter"]) await page.keyboard.press(key);
  assert.equal(await game.position(), "11,5,2,3,4,1,6,7,8,9,10,0,12");
});

test("the link restores a position, and a bad link is explained", async (t) => {
  const page = await open(t, M13);
  const game = puzzle(page);
  await game.press("Scramble");
  const position = await game.position();
  await game.link.click();
  await page.reload();
  assert.equal(await game.position(), position);

  const damaged = puzzle(await open(t, `${M13}#m13=1,1,2`));
  assert.match(await damaged.said(), /link is damaged/);
  assert.equal(await damaged.position(), BLOG);

  const swapped = puzzle(await open(t, `${M13}#m13=0,2,1,3,4,5,6,7,8,9,10,11,12`));
  await swapped.press("Hint");
  assert.equal(await swapped.said(), "No moves solve this position.");
});

test("counters glide only if the reader allows motion", async (t) => {
  for (const reducedMotion of /** @type {const} */ (["reduce", "no-preference"])) {
    const counter = puzzle(await open(t, M13, { reducedMotion })).counter(3);
    const glides = await counter.evaluate((element) => {
      element.dispatchEvent(new MouseEvent("click"));
      return element.getAnimations().length > 0;
    });
    assert.equal(glides, reducedMotion !== "reduce");
  }
});

test("the 15-puzzle slides by click and by arrow, and its scrambles can be solved", async (t) => {
  const page = await open(t, "puzzles/fifteen.html");
  const game = puzzle(page);
  await game.counter(1).click({ force: true });
  assert.equal(await game.said(), "1 is not next to the hole.");
  await game.counter(14).click();
  for (const key of ["ArrowUp", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(await game.position(), "1,2,3,4,5,6,7,8,9,10,0,12,13,15,11,14");
  assert.equal(await game.count(), "2 moves");
  assert.equal(await game.button("Hint").count(), 0);

  await game.press("Scramble");
  assert.equal(walecki("show", "fifteen.solvable", `position=${await game.position()}`), "solvable");
});

test("Reset brings back the position that the caption describes", async (t) => {
  const game = puzzle(await open(t, M13));
  const caption = () => game.figure.locator("figcaption").innerText();
  const first = await caption();
  assert.ok(await game.button("Reset").isDisabled());
  await game.press("Scramble");
  assert.match(await caption(), /The board has left its starting position/);
  const scrambled = await game.position();
  await game.press("Reset");
  assert.deepEqual([await game.position(), await caption()], [BLOG, first]);
  await game.press("Undo");
  assert.equal(await game.position(), scrambled);
});

test("a Link that is opened in the same tab shows its own position, not a later game", async (t) => {
  const page = await open(t, M13);
  const game = puzzle(page);
  await game.counter(5).click();
  const [position, href] = [await game.position(), await game.link.evaluate((link) => link.href)];
  await game.link.click();
  await game.counter(7).click();
  await page.evaluate((address) => location.assign(address), href);
  await game.figure.getByText("This is the position in the link.").waitFor();
  assert.equal(await game.position(), position);
});

test("a game outlasts a reload, another page and Back, and a link followed anew starts afresh", async (t) => {
  const page = await open(t, `${M13}#m13=${SOLVED}`);
  const game = puzzle(page);
  await game.counter(5).click();
  await game.counter(7).click();
  await page.evaluate(() => (location.hash = "sec-m13-board"));
  await page.waitForFunction(() => location.hash.includes("&m13="));
  const played = [await game.position(), "2 moves"];
  const state = async () => [await game.position(), await game.count()];
  await page.evaluate(() => new Promise((done) => (addEventListener("hashchange", done), history.back())).then(() => {}));
  assert.deepEqual(await state(), played);
  await game.figure.getByTitle("How this was computed").click();
  await page.waitForURL(/results/);
  await page.evaluate(() => void setTimeout(() => history.back(), 100));
  await page.locator("#fig-m13-play").waitFor();
  await page.reload();
  assert.deepEqual(await state(), played);
  for (let left = 2; left > 0; left--) await game.press("Undo");
  assert.equal(await game.position(), SOLVED);
  await page.evaluate((position) => (location.hash = `m13=${position}`), BLOG);
  await game.figure.getByText("This is the position in the link.").waitFor();
  assert.deepEqual(await state(), [BLOG, "0 moves"]);
});

test("arrows play a board in view from the first, and otherwise scroll the page", async (t) => {
  const page = await open(t, "puzzles/fifteen.html");
  const game = puzzle(page);
  await page.keyboard.press("ArrowDown");
  await page.waitForFunction(() => scrollY > 0);
  assert.equal(await game.count(), "0 moves");
  for (const key of ["ArrowRight", "ArrowDown"]) await page.keyboard.press(key);
  assert.equal(await game.count(), "2 moves");
  await game.press("Reset");
  await page.keyboard.press("ArrowDown");
  assert.equal(await game.said(), "Moved 12.");

  const circle = await open(t, M13);
  for (const key of ["ArrowRight", "Enter"]) await circle.keyboard.press(key);
  assert.equal(await puzzle(circle).count(), "1 move");
});

test("a double click or tap makes one move", async (t) => {
  const game = puzzle(await open(t, "puzzles/fifteen.html"));
  // They are sent from within the page, as a busy machine would put seconds between two clicks.
  for (const [tile, counts] of [[14, [1, 2]], [11, [1, 1]]]) {
    await game.counter(tile).evaluate((element, all) => all.forEach((detail) => element.dispatchEvent(new MouseEvent("click", { detail }))), counts);
  }
  assert.equal(await game.position(), "1,2,3,4,5,6,7,8,9,10,0,12,13,15,11,14");
});

test("two boards on a page keep their own positions and links", async (t) => {
  const figure = `![A board.](show:m13.distance?position=${BLOG})\n\n`;
  const page = await open(t, `${build(figure.repeat(2))}#m13-2=${SOLVED}`);
  assert.deepEqual([await puzzle(page, 0).position(), await puzzle(page, 1).position()], [BLOG, SOLVED]);
});

test("without JavaScript the still board stands alone", async (t) => {
  const { figure } = puzzle(await open(t, M13, { javaScriptEnabled: false }));
  assert.equal(await figure.locator("[data-counter]:visible").count(), 12);
  assert.equal(await figure.getByRole("button").count(), 0);
  assert.doesNotMatch(await figure.locator("figcaption").innerText(), /tap/);
  assert.match(await puzzle(await open(t, M13)).figure.locator("figcaption").innerText(), /tap/);
});
