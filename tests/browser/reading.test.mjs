// What every page owes its reader: it fits, it is light, and it needs no script.

import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import { PHONE, SITE, open } from "./harness.mjs";

const PAGES = readdirSync(SITE, { recursive: true }).filter((path) => path.endsWith(".html")).sort();
const EXPOSITIONS = PAGES.filter((path) => !/^(results|theme)\//.test(path));
/** The pages of one result with different arguments are alike, so one stands for them all. */
const KINDS = [...new Map(PAGES.map((path) => [/^results\/.*\//.test(path) ? dirname(path) : path, path])).values()];

/** The kinds, and every other page that has a figure. */
const DRAWN = PAGES.filter((path) => KINDS.includes(path) || readFileSync(join(SITE, path), "utf8").includes("<svg"));

/** What `inspect` finds wrong on each of the pages. */
async function survey(t, paths, options, inspect) {
  assert.ok(paths.length > 20);
  const page = await open(t, "index.html", options);
  const errors = [];
  for (const path of paths) {
    await page.goto(pathToFileURL(join(SITE, path)).href);
    errors.push(...(await inspect(page)).map((error) => `${path}: ${error}`));
  }
  assert.deepEqual(errors, []);
}

/** Runs in the page. */
function misfits() {
  const errors = document.documentElement.scrollWidth > screen.width ? ["scrolls sideways"] : [];
  for (const label of document.querySelectorAll("svg.scene text")) {
    const [box, frame] = [label, label.closest("svg")].map((element) => element.getBoundingClientRect());
    if (box.width > 0 && (box.left < frame.left - 1 || box.right > frame.right + 1)) errors.push(`clips ${label.textContent}`);
  }
  const prose = document.querySelector("main").cloneNode(true);
  for (const typed of prose.querySelectorAll("code, script")) typed.remove();
  return errors.concat(prose.textContent.match(/\\[a-zA-Z]{2,}|\$\S+\$|[_^]\{/g) ?? []);
}

for (const [name, paths, options] of [
  ["on a phone", DRAWN, PHONE],
  ["on a phone without scripts", EXPOSITIONS, { ...PHONE, javaScriptEnabled: false }],
  ["on a desk", EXPOSITIONS, { viewport: { width: 1280, height: 800 } }],
]) {
  test(`no overflow, clipped label or raw TeX ${name}`, (t) => survey(t, paths, options, (page) => page.evaluate(misfits)));
}

test("no label of an exposition's figures is under 8.5 px on a phone", (t) =>
  survey(t, EXPOSITIONS, PHONE, (page) =>
    page.locator("svg.scene:visible").evaluateAll((scenes) =>
      scenes.flatMap((scene) => {
        const sizes = [...scene.querySelectorAll("text")].map((label) => parseFloat(getComputedStyle(label).fontSize) * scene.getScreenCTM().a);
        return Math.min(...sizes) < 8.5 ? [`${Math.min(...sizes)} px in ${scene.ariaLabel}`] : [];
      }),
    ),
  ));

test("an exposition weighs at most 150 KB compressed, fonts aside", (t) =>
  survey(t, EXPOSITIONS, {}, async (page) => {
    const urls = await page.evaluate(() => [...document.querySelectorAll("link[rel=stylesheet], [src]")].map((tag) => tag.href ?? tag.src));
    const bytes = [page.url(), ...urls].reduce((sum, url) => sum + gzipSync(readFileSync(fileURLToPath(url))).length, 0);
    return bytes > 150_000 ? [`${bytes} bytes`] : [];
  }));

test("text is shown before the fonts arrive", async (t) => {
  const page = await open(t, "index.html");
  const displays = await page.evaluate(() => [...document.fonts].map((font) => font.display));
  assert.deepEqual(new Set(displays), new Set(["swap"]));
});

test("without scripts, a phone's menu opens and the next-page links pass through every exposition", async (t) => {
  const page = await open(t, "index.html", { ...PHONE, javaScriptEnabled: false });
  await page.getByRole("button", { name: "Pages" }).click();
  await page.getByRole("link", { name: "Levels of evidence" }).click();
  await page.waitForURL("**/evidence.html");
  await page.locator(".brand").click();
  await page.waitForURL("**/index.html");
  let read = 1;
  for (const next = page.locator("a[rel=next]"); await next.count(); read++) {
    await page.goto(new URL(await next.getAttribute("href"), page.url()).href);
  }
  assert.equal(read, EXPOSITIONS.length);
});
