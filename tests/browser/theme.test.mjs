// The frame of a page: light and dark, languages, code, diagrams, and search for awkward words.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import test from "node:test";

import { assertAccessible, assertFits, browser, build, open, PHONE, project, WALECKI } from "./harness.mjs";

const FILLER = "Words to scroll past.\n\n".repeat(60);

/** @param {import("playwright-core").Page} page */
const paper = (page) => page.evaluate(() => getComputedStyle(document.body).backgroundColor);

test("the switch overrides the system's scheme, on other pages too", async (t) => {
  const dot = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
  const home = build("![Night](dot.svg#only-dark)\n\n[Other](other.md)", { "other.md": "Other.", "dot.svg": dot });
  const page = await open(t, home, { colorScheme: "light" });
  const light = await paper(page);
  assert.ok(!(await page.getByAltText("Night").isVisible()));
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  const dark = await paper(page);
  assert.notEqual(dark, light);
  assert.ok(await page.getByAltText("Night").isVisible());
  await assertAccessible(page);
  await page.locator("article p a").click();
  await page.waitForURL(/other/);
  assert.equal(await paper(page), dark);
});

test("search stays in reach in the site's language, and an index stands in for it", async (t) => {
  const home = build(`## 线段\n\n${FILLER}`, { "site.toml": "language = 'zh'\ntitle = '一个名字很长很长很长很长的网站'", "b.md": "## 合并" });
  const page = await open(t, home, PHONE);
  await page.evaluate(() => scrollTo(0, 2000));
  const box = await page.getByRole("button", { name: "搜索" }).boundingBox();
  assert.ok(box && box.y >= 0 && box.y < 60);
  await assertFits(page);
  const plain = await open(t, home, { ...PHONE, javaScriptEnabled: false });
  await plain.getByRole("link", { name: "索引" }).click();
  await plain.getByRole("link", { name: "合并" }).click();
  await plain.waitForURL(/b\.html#/);
});

test("search finds the parts of names, compounds, half-width kana and spaced numbers", async (t) => {
  const pages = { "a.md": "Call a WidgetFactoryBuilder.", "b.md": "线段树可以合并。", "c.md": "ガイド", "d.md": "Rubik's cube", "e.md": "Of 5,472,730,538 grids." };
  const page = await open(t, build("Home.", pages));
  await page.keyboard.press("/");
  const queries = { Builder: "a", 线段树合并: "b", ｶﾞｲﾄﾞ: "c", Rubiks: "d", "5 472 730 538": "e" };
  for (const [query, name] of Object.entries(queries)) {
    await page.getByRole("searchbox").fill(query);
    await page.locator(`.finder li a[href*="/${name}.html"] mark`).first().waitFor();
  }
});

test("long code is wider than the prose where there is room, and is copied without its marks", async (t) => {
  const line = `fill(${"jar, ".repeat(18)}lid)`;
  const home = build(`Prose.\n\n\`\`\`python\n${line}  # (1)\n\`\`\`\n\n1. A note.\n\n## One\n\n## Two`, { "b.md": "B." });
  const page = await open(t, home, { viewport: { width: 1500, height: 800 }, permissions: ["clipboard-read", "clipboard-write"] });
  const [prose, code] = await Promise.all(["article > p", "pre"].map((selector) => page.locator(selector).boundingBox()));
  assert.ok(prose && code && code.width > prose.width + 100);
  await assertFits(page);
  await page.getByRole("button", { name: "Copy" }).click();
  assert.equal((await page.evaluate(() => navigator.clipboard.readText())).trim(), line);
  for (const width of [360, 1000, 1100, 1250, 1300]) {
    await page.setViewportSize({ width, height: 800 });
    await assertFits(page);
  }
});

test("a diagram is drawn in the page's colours, and a broken one stays as its source", async (t) => {
  const standIn = `window.mermaid = {
    initialize(settings) { this.theme = settings.theme; },
    async render(id, source) {
      if (source.includes("broken")) throw new Error("syntax");
      return { svg: '<svg viewBox="0 0 900 20"><text y="15">' + this.theme + "</text></svg>" };
    },
  };`;
  const home = build("```mermaid\nbroken\n```\n\n```mermaid\ngraph LR\n```", { "site.toml": "scripts = ['mermaid.js']", "mermaid.js": standIn });
  const page = await open(t, home, { ...PHONE, colorScheme: "light" });
  await page.locator("svg", { hasText: "neutral" }).waitFor();
  assert.equal((await page.locator("pre").first().innerText()).trim(), "broken");
  await assertFits(page);
  await page.getByRole("button", { name: "Switch between light and dark" }).click();
  await page.locator("svg", { hasText: "dark" }).waitFor();
});

test("the preview keeps a tab open over an edit, and wraps an error on a phone", async (t) => {
  const tabs = "\n\n::: {.panel-tabset}\n## One\nFirst.\n\n## Two\nSecond.\n:::\n";
  const folder = project({ "index.md": `Before.${tabs}` });
  const preview = spawn(WALECKI, ["serve", folder, "--port", "0"]);
  t.after(() => preview.kill());
  const url = await new Promise((resolve) => preview.stderr.on("data", (text) => String(text).replace(/http:\/\/127[\d.:]+/, resolve)));
  const page = await browser.newPage(PHONE);
  await page.goto(url);
  await page.getByText("Two", { exact: true }).last().click();
  writeFileSync(join(folder, "content/index.md"), `After.${tabs}`);
  await page.getByText("After.").waitFor();
  await page.getByText("Second.").waitFor();
  writeFileSync(join(folder, "content/index.md"), `[A link](${"nowhere-".repeat(20)}.md)`);
  assert.ok(await page.getByRole("alert").evaluate((error) => error.scrollWidth <= error.clientWidth));
  await page.close();
});
