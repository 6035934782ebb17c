// Tabs, folds and hidden lines work with no script, and code can be copied with one.

import assert from "node:assert/strict";
import test from "node:test";

import axe from "axe-core";

import { PHONE, assertFits, build, open } from "./harness.mjs";

const PAGE = `# Blocks

::: {.panel-tabset}
## Green
Cool water.

## Black
Boiling water.

\`\`\`sh
echo ${"a long line ".repeat(20)}
\`\`\`
:::

> [!TIP]- Hint
> Warm the pot.

\`\`\`rust hidelines=# linenums=1 hl_lines=1 title=pot.rs
# use pot;
pour(); // slowly

wait();
\`\`\`
`;

test("tabs, folds and hidden lines need no script", async (t) => {
  const page = await open(t, build(PAGE), { ...PHONE, javaScriptEnabled: false });
  const shown = () => Promise.all(["Cool water", "Boiling water", "Warm the pot", "use pot"].map((text) => page.getByText(text).isVisible()));
  assert.deepEqual(await shown(), [true, false, false, false]);
  for (const control of ["Black", "Hint", "Show hidden lines"]) await page.getByText(control).click();
  assert.deepEqual(await shown(), [false, true, true, true]);
  const [green, black] = await Promise.all(["Green", "Black"].map((name) => page.getByText(name).boundingBox()));
  assert.equal(green?.y, black?.y);
  await assertFits(page);
});

test("a link opens its tab, and paper has every tab and fold", async (t) => {
  const page = await open(t, `${build(PAGE)}#black`);
  assert.ok(await page.getByText("Boiling water").isVisible());
  await page.emulateMedia({ media: "print" });
  assert.match(await page.locator("article").innerText(), /Cool water[^]*Boiling water[^]*Warm the pot/);
});

test("the button copies the lines on show, without their numbers", async (t) => {
  const page = await open(t, build(PAGE), { permissions: ["clipboard-read", "clipboard-write"] });
  const copy = async () => {
    await page.locator(".copy").last().click();
    await page.getByText("Copied").waitFor();
    return page.evaluate(() => navigator.clipboard.readText());
  };
  assert.equal(await copy(), "pour(); // slowly\n\nwait();");
  await page.getByText("Show hidden lines").click();
  await page.getByText("Copied").waitFor({ state: "detached" });
  assert.equal(await copy(), "use pot;\npour(); // slowly\n\nwait();");
});

test("the button copies only the commands of a terminal session", async (t) => {
  const session = "# Tea\n\n```console\n$ boil \\\n  --hard\n100 degrees, for $ 2\n$ pour\ndone\n```";
  const page = await open(t, build(session), { permissions: ["clipboard-read", "clipboard-write"] });
  await page.locator(".copy").click();
  await page.getByText("Copied").waitFor();
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), "boil \\\n  --hard\npour");
});

for (const colorScheme of /** @type {const} */ (["light", "dark"])) {
  test(`they are accessible in ${colorScheme} colours`, async (t) => {
    const page = await open(t, build(PAGE), { ...PHONE, colorScheme });
    await page.getByText("Show hidden lines").click();
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate("axe.run({ preload: false })");
    assert.deepEqual(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)), []);
  });
}
