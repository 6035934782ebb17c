// Search, from file://.

import assert from "node:assert/strict";
import { cpSync, readdirSync, statSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { fileURLToPath } from "node:url";

import { assertAccessible, build, open, project, walecki } from "./harness.mjs";

/** @typedef {import("playwright-core").Page} Page */

const FILLER = "Nothing to see here, as the reader scrolls on.\n\n".repeat(60);
const PAGES = {
  "graphs.md": "# Complete graphs\n\nWe split $K_{16}$ into paths, as Erdős might, in $10^{21}$ ways or 1,235,520.",
  "hall.md": "# Паросочетания\n\nТеорема Холла даёт паросочетание. ΟΔΟΣ. 数独を解く。𠮷野 ｗｉｄｅ",
  "a/apart.md": "# Apart\n\nSuch words, but no phrase; such a pity, no? Complete graphs, complete graphs. See @thm-b.",
  "a/phrase.md": "# Phrase\n\nThere is no such design for $C_9 \\times C_9$. Set `max_iterations`, in the constructor.",
  "long.md": `# Long\n\n## Start\n\nA needle.\n\n${FILLER}::: {#thm-b}\nIt holds.\n:::\n\n${FILLER}The *golden* needle.\n\n${FILLER}`,
  "tabs.md": `${FILLER}::: {.callout-note collapse="true"}\n::: {.panel-tabset}\n## One\n\nFirst.\n\n## Two\n\nA platypus.\n:::\n:::\n`,
  "markup.md": "+++\ntitle = '<b>&\" =1+1 50%_\\'\n+++\nHostile `</script><img src=x>` text.",
};

/**
 * Types a query, and gives the first hit once it is at this address.
 * @param {Page} page
 * @param {string} query
 * @param {string} address
 */
async function first(page, query, address) {
  await page.getByRole("searchbox").fill("");
  await page.locator(".finder li").first().waitFor({ state: "detached" });
  await page.getByRole("searchbox").fill(query);
  const hit = page.locator(".finder li a").first();
  const { pathname, hash } = new URL((await hit.getAttribute("href")) ?? "");
  assert.ok((pathname + hash).endsWith(`/${address}`), `${query} leads to ${pathname}${hash}`);
  return hit;
}

/**
 * Searches without waiting for the index, and gives the marked words once they are in the window.
 * @param {Page} page
 * @param {string} query
 */
async function follow(page, query) {
  await page.keyboard.type(`/${query}\n`);
  await page.waitForURL((url) => url.searchParams.get("find") === query);
  await page.waitForFunction(() => {
    const mark = document.querySelector("mark.found");
    const box = mark?.getClientRects()[0];
    return box && mark.contains(document.elementFromPoint(box.left + box.width / 2, box.top + box.height / 2));
  });
  return page.locator("mark.found").allInnerTexts();
}

test("search finds formulas, words in any alphabet, phrases and results", async (t) => {
  const home = build("[576](claim:latin.squares?n=4)", PAGES);
  const page = await open(t, home.replace("index.html", "a/apart.html"));
  assert.equal(await page.locator("script[src*=search-index]").count(), 0);
  await page.keyboard.press("/");
  for (const [address, queries] of Object.entries({
    "graphs.html": ["K16", "K_{16}", "erdos", "1235520", "complete graphs", "graphs pat"],
    "hall.html": ["холла", "οδός", "数独", "𠮷", "wide"],
    "a/phrase.html": ["no such", "iterations", "max_iterations", "max_i", "C9xC9", "constructor"],
    "long.html#thm-b": ["Theorem 1"],
    "results/latin.squares/n-4.html": ["latin.squares"],
  })) {
    for (const query of queries) await first(page, query, address);
  }
  assert.match(await (await first(page, "10^21", "graphs.html")).innerText(), /in 10²¹ ways/);
  assert.match(await (await first(page, "pity", "a/apart.html")).innerText(), /See Theorem 1\./);
  assert.match(await (await first(page, "hostile", "markup.html")).innerText(), /^<b>&. =1\+1 50%_\\\s+Hostile <\/script><img src=x> text/);
  await assertAccessible(page);
  await page.getByRole("searchbox").fill("21.10");
  await page.getByText("Nothing found").waitFor();
});

test("Enter leads to the passage, marks it, and opens whatever it is in", async (t) => {
  const page = await open(t, build("Home.", PAGES));
  assert.deepEqual(await follow(page, "golden needle"), ["golden", "needle"]);
  assert.deepEqual(await follow(page, "theorem 1"), ["Theorem", "1"]);
  assert.deepEqual(await follow(page, "platyp"), ["platypus"]);
  assert.equal((await follow(page, "k16")).length, 1);
});

test("a query on a large site fetches a small part of the index, and finds a phrase of common words", async (t) => {
  const common = ["of", "the", "and", "to", "in", "is"];
  let seed = 1;
  const random = (/** @type {number} */ below) => (seed = (seed * 48271) % 2147483647) % below;
  const word = () => (random(2) ? common[random(5)] : `${random(40000).toString(26)}q`);
  const section = () => `## ${word()}\n\n${Array.from({ length: 150 }, word).join(" ")}\n\n`;
  const pages = Object.fromEntries(Array.from({ length: 400 }, (_, n) => [`p${n}.md`, `# Page ${n}\n\n${section()}${section()}${"is ".repeat(30)}`]));
  pages["p321.md"] += "\n\n## Last\n\nis to is the";
  const home = build("Home.", pages);
  const folder = join(dirname(home), "theme/search-index");
  assert.ok(readdirSync(folder).reduce((sum, name) => sum + statSync(join(folder, name)).size, 0) > 800_000);

  for (const [query, address] of [["is to is the", "p321.html#last"], ["page 77", "p77.html"]]) {
    const page = await open(t, home);
    await page.keyboard.press("/");
    await first(page, query, address);
    const scripts = await page.evaluate(() => [...document.scripts].map((script) => script.src.split("?")[0]));
    assert.ok(scripts.reduce((sum, url) => sum + statSync(fileURLToPath(url)).size, 0) < 300_000);
    const shown = await page.locator(".finder li").count();
    if (query === "page 77") continue;
    await page.getByRole("button", { name: "More" }).click();
    await page.locator(".finder li").nth(shown).waitFor();
  }
});

test("a page that stays open while the site is built again finds the new text", async (t) => {
  const folder = project({ "index.md": "Old words.", "b.md": "Others." });
  walecki("build", folder);
  const page = await open(t, join(folder, "site/index.html"));
  await page.keyboard.press("/");
  await page.locator("script[src*=search-index]").waitFor({ state: "attached" });
  await page.evaluate("Hits.find('')");
  writeFileSync(join(folder, "content/a.md"), "A newcomer.");
  walecki("build", folder);
  await first(page, "newcomer", "a.html");
});

test("search works with the first release's frame", async (t) => {
  const folder = project({ "index.md": "Home.", ...PAGES });
  cpSync("tests/fixtures/first-theme/base.html", join(folder, "templates/base.html"));
  walecki("build", folder);
  const page = await open(t, join(folder, "site/index.html"));
  await page.keyboard.press("/");
  await first(page, "erdos", "graphs.html");
});
