// axe-core finds nothing at all, on any kind of page, in the light theme on a desk or the dark on a phone.

import assert from "node:assert/strict";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";
import { pathToFileURL } from "node:url";

import { PHONE, SITE, build, open, project, violations, walecki } from "./harness.mjs";

const PAGES = readdirSync(SITE, { recursive: true }).filter((path) => path.endsWith(".html")).sort();
/** The pages of one result with different arguments are alike, so one stands for them all. */
const KINDS = [...new Map(PAGES.map((path) => [/^results\/.*\//.test(path) ? dirname(path) : path, path])).values()];
const ABOUT_RESULTS = ["all", "errata", "evidence", "designs.atlas", "sudoku.grids"].map((name) => `results/${name}.html`);
const EXPOSITIONS = PAGES.filter((path) => !path.startsWith("results/"));

/** A book with parts and folds, its page for wrong addresses, and its report. */
function book() {
  const chapter = (number) => `## Counts\n\nThere are [576](claim:latin.squares?n=4) of them.[^a] See @tbl-n${number}.\n
![Runs.](show:data.runs){#tbl-n${number}}\n\n![Runs, drawn.](show:data.runs?view=bar)\n\n$$x^2$$ {#eq-n${number}}\n\n[^a]: Or so.\n`;
  const files = { "SUMMARY.md": "# Part one\n\n", "data/runs.csv": "run,time\na,1\nb,2\nc,4\n", "site.toml": "url = 'https://example.org/'" };
  for (let number = 0; number < 48; number++) {
    files["SUMMARY.md"] += `${number % 4 ? "  " : ""}- [Leaf ${number}](${number}.md)\n`;
    files[`${number}.md`] = number < 2 ? chapter(number) : "Words.";
  }
  const site = dirname(build("# Leaves", files));
  // That page's links start at the host's root, which a disk does not have.
  const lost = join(site, "404.html");
  writeFileSync(lost, readFileSync(lost, "utf8").replace(/(href|src)="\//g, '$1="'));
  const report = project({});
  walecki("report", dirname(site), "--out", join(report, "out"));
  return [join(site, "1.html"), lost, join(report, "out/report.html")];
}

for (const [colorScheme, ours, options] of [["light", KINDS, {}], ["dark", [...EXPOSITIONS, ...ABOUT_RESULTS], PHONE]]) {
  test(`every kind of page is accessible in the ${colorScheme} theme`, async (t) => {
    const page = await open(t, "index.html", { colorScheme, ...options });
    const errors = [];
    for (const path of [...book(), ...ours.map((path) => join(SITE, path))]) {
      await page.goto(pathToFileURL(path).href);
      errors.push(...(await violations(page)).map((error) => `${path}: ${error}`));
    }
    assert.deepEqual(errors, []);
  });
}
