// Sorting and filtering, in short tables and in those too long for their page.

import assert from "node:assert/strict";
import { rmSync } from "node:fs";
import { dirname, join } from "node:path";
import test from "node:test";

import { build, open } from "./harness.mjs";

const column = (page, number) => page.locator(`tbody tr > :nth-child(${number})`).allTextContents();

/** Presses a column's heading, and gives that column, or another. */
async function sort(page, name, number) {
  await page.getByRole("button", { name, exact: true }).click();
  await page.waitForFunction(() => !document.querySelector(".filter")?.textContent.includes("Loading"));
  return column(page, number);
}

test("a column sorts by value, and what is missing comes last both ways", async (t) => {
  // Each column in rising order, then its missing cells.
  const columns = {
    long: [["-5", "999", "9007199254740992", "9007199254740993", `1${"0".repeat(40)}`], ["NA", ""]],
    real: [["-1e3", "1e-05", "0.1", "0.10000000000000000001", "0.25", "2"], [""]],
    share: [["-3%", "0.5%", "2%", "12.5%", "100%"], ["n/a", ""]],
    list: [["1,2,30", "1,10,2", "2,1", "9,500", "10,2", "x,1"], [""]],
    word: [["apple", "Émile", "run 9", "run 10", "Zed"], ["", "NA"]],
  };
  const cells = Object.values(columns).map((parts) => parts.flat());
  const rows = [4, 6, 0, 3, 5, 2, 1].map((row) => [`r${row}`, ...cells.map((all) => `"${all[row]}"`)].join(","));
  const page = await open(t, build("![All.](show:data.t){#tbl-t}", { "data/t.csv": [`key,${Object.keys(columns)}`, ...rows].join("\n") }));
  for (const [name, [present]] of Object.entries(columns)) {
    const keys = present.map((_, row) => `r${row}`);
    assert.deepEqual((await sort(page, name, 1)).slice(0, keys.length), keys, name);
    assert.deepEqual((await sort(page, name, 1)).slice(0, keys.length), keys.toReversed(), name);
  }
});

test("a short table sorts and filters in place", async (t) => {
  const rows = Array.from({ length: 20 }, (_, n) => `run ${n},${10n ** 20n + BigInt((n * 7) % 20)},${n * 5}`);
  const data = { "data/runs.csv": ["name,large,small", ...rows].join("\n") };
  const page = await open(t, build("![Runs.](show:data.runs){#tbl-runs}", data));
  const names = () => page.locator("tbody tr:visible td:first-child").allInnerTexts();

  await page.getByRole("button", { name: "large" }).click();
  assert.deepEqual((await names()).slice(0, 3), ["run 0", "run 3", "run 6"]);
  await page.getByRole("button", { name: "small" }).dblclick();
  assert.deepEqual((await names()).slice(0, 2), ["run 19", "run 18"]);
  await page.getByRole("searchbox", { name: "Filter the rows" }).fill("RUN 95");
  assert.deepEqual(await names(), ["run 19"]);
});

test("numbers sort by value however they are formatted", async (t) => {
  const data = { "data/t.csv": "key,n\nb,20000\nd,1e21\na,300\nc,1000000" };
  for (const form of ["grouped", "scientific"]) {
    const page = await open(t, build(`![All.](show:data.t?as=${form}){#tbl-t}`, data));
    assert.deepEqual(await sort(page, "n", 1), [..."abcd"], form);
  }
});

test("the list of all results sorts a long integer by all its digits", async (t) => {
  const values = ["sudoku.grids", "latin.squares?n=5", "rubik.order", "latin.squares?n=2"].map((query) => `[](show:${query})`);
  const page = await open(t, join(dirname(build(values.join(", "))), "results/all.html"));
  const sorted = await sort(page, "Value", 2);
  assert.deepEqual(sorted.map((text) => text.slice(0, 5)), ["2", "161,2", "43,25", "6,670"]);
});

/** The page of a table of a thousand rows. */
function longTable() {
  const rows = Array.from({ length: 1000 }, (_, row) => `row ${row},${row - 5},${row === 900 ? "<img src=x> &lt;" : "plain"}`);
  const files = { "data/t.csv": `key,n,note\n${rows.join("\n")}`, "site.toml": "publish = ['data/']" };
  return join(dirname(build("[](show:data.t?fact=rows)", files)), "results/data.t.html");
}

test("every row of a long table can be found, and sorted to the top", async (t) => {
  const page = await open(t, longTable());
  const [filter, count] = [page.getByRole("searchbox", { name: "Filter" }), page.locator(".filter [role=status]")];
  assert.equal(await count.innerText(), "1000 rows, of which the first 300 are shown");
  await filter.fill("<IMG");
  await count.getByText("1 of 1000 rows").waitFor();
  assert.deepEqual(await page.locator("tbody td").allTextContents(), ["row 900", "895", "<img src=x> &lt;"]);
  await filter.fill("");
  assert.equal((await sort(page, "n", 2))[0], "−5");
  const falling = await sort(page, "n", 2);
  assert.deepEqual([falling[0], falling.length], ["994", 300]);
});

test("a long table says so if its other rows cannot be had", async (t) => {
  const path = longTable();
  rmSync(path.replace(".html", ".rows.js"));
  const page = await open(t, path);
  page.removeAllListeners("console");
  await page.getByRole("searchbox", { name: "Filter" }).fill("row 900");
  await page.getByText("The other rows could not be loaded.").waitFor();
});
