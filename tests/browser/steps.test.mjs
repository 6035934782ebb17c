import assert from "node:assert/strict";
import { test } from "node:test";

import { PHONE, assertFits, controls, open, walecki } from "./harness.mjs";

/** @typedef {import("playwright-core").Locator} Locator */

const TABLES = "designs/round-tables.html";
const ZIGZAG = "#fig-zigzag-turning";

/**
 * @param {string} shape
 * @returns {number[][]}
 */
function blocksOf(shape) {
  return JSON.parse(walecki("show", "designs.find", `shape=${shape}`, "--format=certificate")).blocks;
}

/**
 * The numbers that the zigzag passes, in order, as they lie on the screen.
 * @param {Locator} figure
 */
function seating(figure) {
  return figure.locator("[data-turn]:visible > path:first-child").evaluate((path) => {
    const labels = [...(path.closest("svg")?.querySelectorAll(":scope > text") ?? [])];
    const matrix = /** @type {SVGPathElement} */ (path).getScreenCTM() ?? undefined;
    const steps = [...String(path.getAttribute("d")).matchAll(/([mlhv])([^a-z]+)/g)].flatMap(([, command, text]) => {
      const lengths = [...text.matchAll(/-?[\d.]+/g)].map(Number);
      if (command === "h" || command === "v") return lengths.map((length) => (command === "h" ? [length, 0] : [0, length]));
      return lengths.flatMap((right, at) => (at % 2 ? [] : [[right, lengths[at + 1]]]));
    });
    let [x, y] = [0, 0];
    return steps.map(([right, down]) => {
      [x, y] = [x + right, y + down];
      const corner = new DOMPoint(x, y).matrixTransform(matrix);
      const under = labels.find((label) => {
        const { left, right, top, bottom } = label.getBoundingClientRect();
        return left < corner.x && corner.x < right && top < corner.y && corner.y < bottom;
      });
      return Number(under?.textContent);
    });
  });
}

test("Walecki's zigzag turns through every night's seating", async (t) => {
  const { figure, button, press, said } = controls((await open(t, TABLES)).locator(ZIGZAG));
  assert.ok(await button("Previous step").isDisabled());
  for (const [night, block] of blocksOf("C9").entries()) {
    if (night > 0) await press("Next step");
    assert.deepEqual(await seating(figure), block.slice(0, 8));
    assert.equal(await said(), `Turn ${night + 1} of 4: ${9 * (night + 1)} of the 36 pairs have met.`);
  }
  assert.ok(await button("Next step").isDisabled());
});

test("the zigzag swings from where it stood, if the reader allows motion", async (t) => {
  const [first, second] = blocksOf("C9").map((block) => block.slice(0, 8));
  for (const reducedMotion of /** @type {const} */ (["reduce", "no-preference"])) {
    const { figure, button } = controls((await open(t, TABLES, { reducedMotion })).locator(ZIGZAG));
    await button("Next step").evaluate((next) => {
      next.dispatchEvent(new MouseEvent("click"));
      for (const animation of document.getAnimations()) animation.pause();
    });
    assert.deepEqual(await seating(figure), reducedMotion === "reduce" ? second : first);
  }
});

test("play runs to the last step and stops, and pause holds a step", async (t) => {
  const page = await open(t, TABLES);
  const { button, press, said } = controls(page.locator(ZIGZAG));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await press("Play");
  await press("Pause");
  await page.clock.runFor(10_000);
  assert.match(await said(), /^Turn 2 /);
  await press("Play");
  await page.clock.runFor(10_000);
  assert.match(await said(), /^Turn 4 /);
  assert.equal(await button("Pause").count(), 0);
  await press("Play");
  assert.match(await said(), /^Turn 1 /);
});

test("the slider shows a design block by block, on a phone", async (t) => {
  const page = await open(t, "designs/tori.html", PHONE);
  const { figure, said } = controls(page.locator("#fig-twenty-tori"));
  const blocks = blocksOf("C9xC9");
  for (const [key, copy] of Object.entries({ ArrowRight: 2, End: 20, ArrowLeft: 19, Home: 1 })) {
    await figure.getByRole("slider").press(key);
    const shown = await figure.locator("[data-steps]:visible text").allTextContents();
    assert.deepEqual(shown, [`Copy ${copy} of 20`, ...blocks[copy - 1].map(String)]);
    assert.match(await said(), new RegExp(`: ${162 * copy} of the 3,?240 pairs`));
  }
  await assertFits(page);
});

test("the slider reaches the last copy of a large design, under a caption that is still true", async (t) => {
  const { figure, said } = controls((await open(t, "results/designs.find/shape-C30xP4.html")).locator('[data-player="steps"]'));
  await figure.getByRole("slider").press("End");
  const shown = await figure.locator("[data-steps]:visible text").allTextContents();
  assert.deepEqual(shown, ["Copy 34 of 34", ...blocksOf("C30xP4")[33].map(String)]);
  assert.match(await said(), /^Copy 34 of 34: 7,?140 of the 7,?140 pairs have met\.$/);
  assert.doesNotMatch(await figure.locator("figcaption").innerText(), /first/);
});

test("a Sudoku is solved deduction by deduction, with its chain drawn", async (t) => {
  const page = await open(t, "sudoku/reasoning.html");
  const { figure, press, said } = controls(page.locator("#fig-reasoning-almost"));
  const account = walecki("sudoku", "explain", "content/sudoku/puzzles/mcguire-almost.txt");
  const deductions = [...account.matchAll(/^ *\d+\. (.)(.*?): (.*)$/gm)].map(([, initial, rule, words]) => `${initial.toUpperCase()}${rule.replace("-", " ")}. ${words}`);
  const arrows = figure.locator("path.s-s3:visible, path.s-s5:visible");

  // The still figure is the step that needs a chain.
  const chain = deductions.indexOf(await said());
  assert.match(deductions[chain], /^Bivalue repeat\. If/);
  assert.ok(String(await arrows.getAttribute("d")).split("m").length > 3, "several arrows");
  await press("Next step");
  assert.deepEqual([await said(), await arrows.count()], [deductions[chain + 1], 0]);
  await figure.getByRole("slider").press("Home");
  assert.equal(await said(), deductions[0]);

  await figure.getByRole("slider").press("End");
  const digits = await figure.locator("svg text:visible").evaluateAll((labels) =>
    labels
      .map((label) => ({ digit: label.textContent, box: label.getBoundingClientRect() }))
      .filter(({ box }, _, all) => box.height > 1.2 * all[0].box.height)
      .sort((a, b) => Math.round((a.box.y - b.box.y) / 20) || a.box.x - b.box.x)
      .map(({ digit }) => digit),
  );
  assert.equal(digits.join(""), account.match(/^Solution: (\d+)/m)?.[1]);
});

test("without JavaScript the still figure is one step", async (t) => {
  const figure = (await open(t, TABLES, { javaScriptEnabled: false })).locator(ZIGZAG);
  assert.equal(await figure.locator("[data-turn]:visible").count(), 1);
  assert.equal(await figure.getByRole("button").count(), 0);
});
