// Back, a reload and a shared link all show the same state, for every kind of player.

import assert from "node:assert/strict";
import test from "node:test";

import { build, open, player } from "./harness.mjs";

const HOME = build(`[Down](#sec-end), or [away](other.md).

![A race.](show:designs.scrambler)

![A board.](show:m13.distance?position=3,4,7,5,8,2,11,9,10,1,12,0,6)

![Turning.](show:designs.find?shape=C9&view=turn)

![Copies.](show:designs.find?shape=C7xC7)

![Depths.](show:data.runs){#tbl-runs}

## The end {#sec-end}
`, { "other.md": "# Other", "data/runs.csv": `name,n\n${Array.from({ length: 20 }, (_, n) => `run ${n % 2 ? "odd" : "a&b"},${n}\n`).join("")}` });

/** All that the reader can see of the state. */
const seen = (page) =>
  page.evaluate(() => ({
    fields: [...document.querySelectorAll("main input, main textarea")].map((field) => field.value),
    counts: [...document.querySelectorAll(".player-count, .scrambler-title")].map((count) => count.textContent),
    shown: [...document.querySelectorAll('[data-steps]:not([display="none"])')].map((group) => group.dataset.steps),
    counters: [...document.querySelectorAll("[data-counter]")].map((counter) => counter.style.cssText + counter.getAttribute("transform")),
    words: document.querySelector(".scrambler-grid").ariaLabel,
    rows: [...document.querySelectorAll("tbody tr")].map((row) => row.textContent),
  }));

async function changeEverything(page) {
  const race = player(page, "scrambler");
  await race.press("Your words");
  await race.figure.getByRole("textbox").fill([..."abcdefghijklmno", '"R&D, Inc."'].join(", "));
  await race.press("Scramble");
  await player(page, "moves").figure.locator('[data-counter="5"]').click();
  await player(page, "steps", 1).figure.getByRole("slider").fill("4");
  await page.getByRole("searchbox", { name: "Filter" }).fill("a&b");
  for (let clicks = 0; clicks < 2; clicks++) await page.getByRole("button", { name: /^n\b/ }).click();
}

/** Takes a step through the history, and waits for the page to have heard of it. */
const travel = (page, steps) => page.evaluate((by) => new Promise((done) => (addEventListener("hashchange", () => done()), history.go(by))), steps);

test("the state outlasts a section link, a reload and another page, and is in the address", async (t) => {
  const page = await open(t, HOME);
  const first = await seen(page);
  await changeEverything(page);
  const changed = await seen(page);
  for (const part of Object.keys(first)) assert.notDeepEqual(changed[part], first[part], part);
  assert.equal(changed.rows[0], "run a&b18");

  await page.getByRole("link", { name: "Down", exact: true }).click();
  await page.waitForFunction(() => location.hash.startsWith("#sec-end&"));
  await page.reload();
  assert.deepEqual(await seen(page), changed);

  const shared = await open(t, HOME + new URL(page.url()).hash);
  assert.deepEqual(await seen(shared), changed);
  await shared.waitForFunction(() => document.querySelector(":target")?.id === "sec-end" && scrollY > 1000);

  await page.getByRole("link", { name: "away" }).click();
  await page.waitForURL("**/other.html");
  await page.evaluate(() => void setTimeout(() => history.back(), 100));
  await page.locator(".scrambler-grid").first().waitFor();
  await page.waitForLoadState();
  assert.deepEqual(await seen(page), changed);
});

test("Back and Forward show what their addresses say", async (t) => {
  const page = await open(t, HOME);
  const first = await seen(page);
  await page.getByRole("link", { name: "Down", exact: true }).click();
  await changeEverything(page);
  const changed = await seen(page);
  await travel(page, -1);
  assert.deepEqual(await seen(page), first);
  await travel(page, 1);
  assert.deepEqual(await seen(page), changed);
});

test("a damaged address leaves the players as they were built", async (t) => {
  const first = await seen(await open(t, HOME));
  assert.deepEqual(await seen(await open(t, `${HOME}#step=99&step-2=1.5&grid=-1&sort=x&m13=5;;%&other=1`)), first);
});

test("the address catches up with a slider that is dragged", async (t) => {
  const page = await open(t, HOME);
  await page.getByRole("slider").nth(1).evaluate((slider) => {
    for (let move = 0; move <= 405; move++) {
      slider.value = move % 10;
      slider.dispatchEvent(new Event("input"));
    }
  });
  await page.waitForFunction(() => location.hash === "#step-2=6");
});
