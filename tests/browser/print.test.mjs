// The HTML report on paper. Chromium prints it, and poppler says where each word and picture fell.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import test from "node:test";

import { open, project, walecki } from "./harness.mjs";

/** The text of an A4 page within the report's margins, in points, with a little to spare. */
const AREA = { left: 66, right: 530, top: 58, bottom: 783 };

/** @typedef {{ text: string, page: number, left: number, top: number, right: number, bottom: number }} Word */

/**
 * Prints the report of a project, and fails if a word lies in a margin, two numbers overlap, or the pages were shrunk.
 * @param {import("node:test").TestContext} t
 * @param {string} markdown
 * @param {Record<string, string>} [others]
 */
async function print(t, markdown, others) {
  const folder = project({ "index.md": `# Title\n\nYardstick\n\n${markdown}\n\nFinis`, ...others });
  const [html, pdf] = [join(folder, "report.html"), join(folder, "report.pdf")];
  walecki("report", folder, "--out", html);
  const page = await open(t, html);
  await page.evaluate(() => document.fonts.ready);
  await page.pdf({ path: pdf, format: "A4" });
  const pages = execFileSync("pdftotext", ["-bbox", pdf, "-"], { encoding: "utf8" }).split("<page ").slice(1);
  /** @type {Word[]} */
  const words = pages.flatMap((own, page) =>
    [...own.matchAll(/xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)</g)]
      .map(([, left, top, right, bottom, text]) => ({ text, page, left: +left, top: +top, right: +right, bottom: +bottom }))
      .filter((word) => word.text !== String(page + 1) || word.top < AREA.bottom),
  );
  const find = (/** @type {string} */ text) => words.find((word) => word.text.includes(text)) ?? assert.fail(`no ${text}`);
  const middle = (/** @type {Word} */ word) => (word.top + word.bottom) / 2;
  const isInside = (/** @type {Word} */ word) =>
    word.left > AREA.left && word.right < AREA.right && middle(word) > AREA.top && middle(word) < AREA.bottom;
  assert.deepEqual(words.filter((word) => !isInside(word)), []);
  const covers = (/** @type {Word} */ one, /** @type {Word} */ other) =>
    one !== other && one.page === other.page && Math.abs(middle(one) - middle(other)) < 3 && one.left <= other.left && other.left < one.right - 1;
  const cells = words.filter((word) => /^[A-Za-z]*\d{3,}/.test(word.text));
  assert.deepEqual(cells.filter((word) => cells.some((other) => covers(word, other))), []);
  const yardstick = find("Yardstick");
  assert.ok(yardstick.right - yardstick.left > 40, "the text has its full size");
  return { words, find, pdf };
}

/** @param {number} count */
const upTo = (count) => Array.from({ length: count }, (_, at) => at + 1);

test("a wide table keeps every cell whole, and legible", async (t) => {
  const row = (/** @type {number} */ at) => [`row${at}`, ...upTo(30).map((column) => `${at}${100 + column}.25`)];
  const rows = [["name", ...upTo(30).map((column) => `Measure${column}`)], row(1), row(2)];
  const [head, ...body] = rows.map((cells) => cells.join("|"));
  const typed = [head, rows[0].map(() => "-").join("|"), ...body].join("\n");
  const csv = rows.map((cells) => cells.join(",")).join("\n");
  const { words } = await print(t, `${typed}\n\n![Wide.](show:data.wide){#tbl-wide}`, { "data/wide.csv": csv });
  for (const cell of rows.flatMap((cells) => cells.slice(1))) {
    const found = words.filter((word) => word.text === cell);
    assert.ok(found.length >= 2 && found.every((word) => word.bottom - word.top > 7), cell);
  }
});

test("tables side by side lose nothing, and each part of a pivot has both its keys", async (t) => {
  const cells = upTo(8).map((at) => `${7000 + at}.125`);
  const rows = ["alpha", "beta"].flatMap((size) => upTo(24).map((at) => `Model,${size},Task${100 + at},${at}.25`));
  const files = {
    "data/wide.csv": `${upTo(8).map((at) => `Measure${at}`)}\n${cells}\n`,
    "data/long.csv": `model,size,task,score\n${rows.join("\n")}\n`,
  };
  const table = (/** @type {string} */ id) => `![Wide.](show:data.wide){#tbl-${id}}`;
  const page = `::: {layout-ncol=2}\n${table("a")}\n\n${table("b")}\n:::\n
:::: {.columns}\n::: {.column}\n${table("c")}\n:::\n::: {.column}\n${table("d")}\n:::\n::::\n\n![Pivot.](show:data.long?pivot=task){#tbl-pivot}`;
  const { words } = await print(t, page, files);
  const count = (/** @type {string} */ text) => words.filter((word) => word.text === text).length;
  assert.deepEqual(cells.map(count), cells.map(() => 4));
  assert.ok(count("alpha") > 1 && count("alpha") + count("beta") === count("Model"));
});

test("of a picture's two versions, paper has the light one", async (t) => {
  const svg = (/** @type {string} */ word) => `<svg xmlns="http://www.w3.org/2000/svg" width="200" height="50"><text y="30" font-size="20">${word}</text></svg>`;
  const page = `![L](l.svg#only-light) ![D](d.svg#only-dark)\n\n<picture><source srcset="s.svg 1x, s.svg 2x"><img src="d.svg" alt="S"></picture>`;
  const { words, find } = await print(t, page, { "l.svg": svg("Noon"), "d.svg": svg("Midnight"), "s.svg": svg("Chosen") });
  ["Noon", "Chosen"].forEach(find);
  assert.ok(!words.some((word) => word.text === "Midnight"));
});

test("long words, code and raw tables stay on the page", async (t) => {
  const long = "abcdefghij".repeat(30);
  const raw = `<table><tr>${upTo(14).map((at) => `<td>Honorificabilitudinitas</td><td>R${at}</td>`).join("")}</tr></table>`;
  const page = `a|b\n-|-\n${long}Q|\`${long}Q\`\n\n\`\`\`text linenums=1\n${long}Q\n\`\`\`\n\n${long}Q\n\n${raw}`;
  const { words } = await print(t, page);
  assert.equal(words.filter((word) => word.text.endsWith("Q")).length, 4);
});

test("a long formula ends before its number, and a short one is not shrunk", async (t) => {
  const sum = (/** @type {number} */ last) => `${upTo(24).map((at) => 100 + at).join(" + ")} + ${last}`;
  const page = `$$ ${sum(777)} $$ {#eq-long}\n\nIn a line, $(${sum(888)})$ too.\n\n$$ ${"{}".repeat(9)} x + x + x + x + x + x + x + x + x + x + x + x + 999 $$\n\n$$ 666 $$`;
  const { words, find } = await print(t, page);
  assert.ok(find("777").right < find("(1)").left);
  assert.equal(words.filter((word) => word.text.includes("888")).length, 1);
  const width = (/** @type {string} */ text) => find(text).right - find(text).left;
  assert.ok(Math.abs(width("999") - width("666")) < 0.1);
});

test("a tall picture is whole on one page, with its caption", async (t) => {
  const ends = `<text y="60" font-size="60">Summit</text><text y="2990" font-size="60">Valley</text>`;
  const svg = `<svg xmlns="http://www.w3.org/2000/svg" width="400" height="3000" viewBox="0 0 400 3000">${ends}</svg>`;
  const { find } = await print(t, "![Tower.](tall.svg){#fig-tall}", { "tall.svg": svg });
  assert.deepEqual([find("Valley").page, find("Tower").page], [find("Summit").page, find("Summit").page]);
});

test("whatever folds is open, and the words are those for paper", async (t) => {
  const page = `<details><summary>Raw</summary>\n\nAlpha\n\n</details>\n\n> [!TIP]- Folded\n> Beta\n
::: {.panel-tabset}\n## One\nGamma\n\n## Two\nDelta\n:::\n\n[Glass]{.screen-only} [Pulp]{.paper-only}`;
  const { words, find } = await print(t, page);
  ["Alpha", "Beta", "Gamma", "Delta", "Pulp"].forEach(find);
  assert.ok(!words.some((word) => word.text === "Glass"));
});

test("every copy of the 7 × 7 design is printed, from the page on which it starts", async (t) => {
  const { words, find } = await print(t, "![Seven.](show:designs.find?shape=P7xP7){#fig-seven}");
  const figure = words.slice(words.indexOf(find("Yardstick")), words.indexOf(find("Seven")));
  const copies = figure.filter((word) => word.text === "Copy");
  assert.equal(copies.length, 14);
  assert.equal(figure.filter((word) => word.text === "48" && word.bottom - word.top > 7).length, 14);
  assert.equal(copies[0].page, find("Yardstick").page);
});
