// Charts and tables of data, as a browser sets them.

import assert from "node:assert/strict";
import test from "node:test";

import { PHONE, build, open } from "./harness.mjs";

const VIEWS = ["line", "bar", "scatter", "histogram", "box", "heatmap"];
const PAGE = VIEWS.map((view) => `![A chart.](show:data.runs?view=${view})`).join("\n\n");
const RUNS = "solver,easy,hard\nDancing links with a sparse matrix,1.25,40\nA general solver of clauses,12.5,1400\n";

/** Runs in the page: for each chart that shows, the size of its smallest label in pixels. */
function smallest() {
  const shown = [...document.querySelectorAll("svg.scene")].filter((svg) => svg.checkVisibility());
  const pixels = (label) => parseFloat(getComputedStyle(label).fontSize) * label.closest("svg").getScreenCTM().a;
  return shown.map((svg) => Math.min(...[...svg.querySelectorAll("text")].map(pixels)));
}

test("every chart shows once, with no label under 10 px", async (t) => {
  const site = build(PAGE, { "data/runs.csv": RUNS });
  for (const options of [PHONE, { viewport: { width: 500, height: 800 } }, {}]) {
    const sizes = await (await open(t, site, options)).evaluate(smallest);
    assert.equal(sizes.length, VIEWS.length);
    assert.ok(Math.min(...sizes) >= 10, String(sizes));
  }
});

/** Runs in the page: how far apart the last column's whole parts end, and how far its ± signs do. */
function spreads() {
  const ends = (pattern) => [...document.querySelectorAll("tbody td:last-child")].flatMap((cell) => {
    const texts = document.createTreeWalker(cell, NodeFilter.SHOW_TEXT);
    while (texts.nextNode()) {
      const found = pattern.exec(texts.currentNode.textContent);
      if (!found) continue;
      const range = new Range();
      range.setStart(texts.currentNode, found.index);
      range.setEnd(texts.currentNode, found.index + found[0].length);
      return [range.getBoundingClientRect().right];
    }
    return [];
  });
  return [/\d+/, /±/].map(ends).map((all) => [all.length, Math.round(Math.max(...all) - Math.min(...all))]);
}

test("a table's digits line up on the point, in bold too, and it sorts by its means", async (t) => {
  const csv = "case,time,time_sd\na,1250.125,14.2\nb,-7,0.35\nc,12.5,2\nd,3.25,\n";
  const page = await open(t, build("![Times.](show:data.runs?pm=sd&best=max)", { "data/runs.csv": csv }));
  await page.evaluate(() => document.fonts.ready);
  const [digits, signs] = await page.evaluate(spreads);
  assert.deepEqual([digits[0], signs[0]], [4, 3]);
  assert.ok(digits[1] <= 1 && signs[1] <= 1, `${digits} ${signs}`);
  await page.getByRole("button", { name: "time" }).click();
  assert.deepEqual(await page.locator("tbody td:first-child").allTextContents(), ["b", "d", "c", "a"]);
});

test("charts side by side, and panels, keep their labels legible", async (t) => {
  const two = "![One.](show:data.runs?view=line)\n\n![Two.](show:data.runs?view=dot&facet=solver&x=solver)";
  const columns = two.split("\n\n").map((chart) => `::: {.column}\n${chart}\n:::`).join("\n");
  const site = build(`::: {#fig-two layout-ncol=2}\n${two}\n\nBoth.\n:::\n\n:::: {.columns}\n${columns}\n::::`, { "data/runs.csv": RUNS });
  for (const options of [PHONE, { viewport: { width: 600, height: 800 } }, {}]) {
    const sizes = await (await open(t, site, options)).evaluate(smallest);
    assert.equal(sizes.length, 4);
    assert.ok(Math.min(...sizes) >= 10, String(sizes));
  }
});
