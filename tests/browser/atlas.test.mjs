// Finding a shape: in the atlas's box, on its maps, and in its tables.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { PHONE, SITE, assertAccessible, assertFits, open, tap, walecki } from "./harness.mjs";

const ATLAS = "atlas/index.html";
const SPELLINGS = ["C9xP4", "C9 × P4", "p4 x c9", "C₉ □ P₄", String.raw`$C_{9} \square P_4$`, "c9*p4", "C9 P4"];
const PAGES = readdirSync(join(SITE, "results/designs.find")).filter((name) => name.endsWith(".html"));

test("the box takes any spelling of a shape, and leads to its page", async (t) => {
  const page = await open(t, ATLAS, PHONE);
  const [box, found] = [page.getByLabel("Find a shape"), page.locator(".shape-box [role=status]")];
  for (const sides of ["9x4", "4 by 9"]) {
    await box.fill(sides);
    await found.locator("a").first().waitFor();
    assert.deepEqual((await found.locator("a").allTextContents()).sort(), ["C4 × C9", "C4 × P9", "C9 × P4", "P4 × P9"]);
  }
  for (const spelling of SPELLINGS) {
    await box.fill(spelling);
    assert.equal(await found.innerText(), "C9 × P4: exists, shown here", spelling);
  }
  await assertFits(page);
  await assertAccessible(page);
  await box.press("Enter");
  await page.waitForURL("**/shape-C9xP4.html");
});

test("the box finds every design that has a page", async (t) => {
  const page = await open(t, ATLAS);
  await page.getByLabel("Find a shape").fill("3x3");
  await page.locator(".shape-box a").first().waitFor();
  const missed = await page.evaluate(async (pages) => {
    const box = document.querySelector(".shape-box");
    const lost = [];
    for (const name of pages) {
      box.querySelector("input").value = /^shape-([^_.]+)/.exec(name)[1].split("x").reverse().join(" × ").toLowerCase();
      await box.querySelector("input").dispatchEvent(new Event("input"));
      await undefined;
      if (!box.querySelector(`a[href$="/designs.find/${name}"]`)) lost.push(name);
    }
    return lost;
  }, PAGES);
  assert.deepEqual([PAGES.length > 500, missed], [true, []]);
});

test("the box reads words for shapes, and puts a design that exists first", async (t) => {
  const page = await open(t, ATLAS);
  for (const [text, name] of [
    ["12 × 12", "P12xP12"], ["15 by 15 torus", "C15xC15"], ["3x35", "C3xC35"], ["9 by 4 cylinder", "C9xP4"], ["a 7-by-7 square grid", "P7xP7"],
    ["pentagonal prism", "C5xP2"], ["the Petersen graph", "petersen"], ["cube on 16 vertices", "P2xP2xP2_vertices-16"], ["K3 x C7", "C3xC7"], ["3 x 3 x 3", "C3xC3xC3"],
    ["3x3 grid", "P3xP3"], ["4x4 grid on 16", "P4xP4"], ["round table of 9", "C9"],
  ]) {
    await page.getByLabel("Find a shape").fill(text);
    await page.locator(`.shape-box span:first-child > a[href$="shape-${name}.html"]`).waitFor();
  }
});

test("every design that has a page shows a whole copy", () => {
  const isPart = (name) => /A corner of|in all, each of/.test(readFileSync(join(SITE, "results/designs.find", name), "utf8"));
  assert.deepEqual(PAGES.filter(isPart), []);
});

test("for a shape beyond the maps, the box gives a command that works", async (t) => {
  const page = await open(t, ATLAS);
  await page.getByLabel("Find a shape").fill("11 × 11 torus");
  const [, ...words] = (await page.locator(".shape-box code").innerText()).split(" ");
  assert.equal(walecki(...words), "exists");
});

test("on a phone, a tap on a map names the square and stays on the page", async (t) => {
  const page = await open(t, ATLAS, PHONE);
  const map = page.locator("#fig-atlas-cylinder");
  await tap(map.locator('a[href$="shape-C9xP4.html"]'));
  assert.equal(await map.getByRole("status").innerText(), "C9 × P4: exists, shown here");
  await tap(map.getByRole("status").getByRole("link"));
  await page.waitForURL("**/shape-C9xP4.html");
});

test("the filter finds a shape past the rows on the page, in any spelling", async (t) => {
  const page = await open(t, "results/designs.atlas.html");
  assert.equal(await page.locator('tbody a[href$="shape-C9xC9.html"]').count(), 0);
  for (const [typed, name] of [["C9 × C9", "C9xC9"], ["4x9", "C9xP4"]]) {
    await page.getByRole("searchbox", { name: "Filter" }).fill(typed);
    await page.locator(`tbody a[href$="shape-${name}.html"] math`).waitFor();
    assert.ok((await page.locator("tbody tr").count()) <= 4);
  }
  await page.locator('tbody a[href$="shape-C9xP4.html"]').click();
  await page.waitForURL("**/designs.find/shape-C9xP4.html");
});
