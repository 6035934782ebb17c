// A browser for a file of tests, on pages opened from file://.
//
// SITE names the built site (default site/), and WALECKI the program. The browser is Chromium, or
// with TEST_BROWSER=firefox a stock Firefox. A test fails if its page throws, logs an error, or
// asks for anything that is not a file.
//
// playwright-core is held at 1.64: later ones send Firefox ESR a command that it does not know.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";

import axe from "axe-core";
import { chromium, firefox } from "playwright-core";

/** @typedef {import("node:test").TestContext} TestContext */

export const SITE = resolve(process.env.SITE ?? "site");
export const WALECKI = resolve(process.env.WALECKI ?? "target/release/walecki");

/** Options for {@link open} that make a narrow touch screen. */
export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

export const IS_FIREFOX = process.env.TEST_BROWSER === "firefox";

/** @param {string} program */
const which = (program) => execFileSync("which", [program], { encoding: "utf8" }).trim();

/** @type {Map<string, Promise<import("playwright-core").Browser>>} */
const browsers = new Map();

/** The MathML elements that have too few or too many children. */
const MALFORMED = `:is(msub, msup, mfrac, mroot, munder, mover):not(:has(> :nth-child(2):last-child)),
  :is(msubsup, munderover):not(:has(> :nth-child(3):last-child))`;

/** Projects go last, as an open page may still be fetching from one. */
const projects = mkdtempSync(join(tmpdir(), "walecki-"));
after(async () => {
  await Promise.all([...browsers.values()].map(async (browser) => (await browser).close()));
  rmSync(projects, { recursive: true });
});

/**
 * A stock Firefox ignores these options of a page, so it is started once for each choice of them.
 * @param {import("playwright-core").BrowserContextOptions} options
 */
function browserFor({ reducedMotion, colorScheme, javaScriptEnabled, hasTouch }) {
  const pointer = hasTouch ? 1 : 6; // Coarse, or else fine and able to hover.
  const firefoxUserPrefs = {
    "ui.prefersReducedMotion": Number(reducedMotion === "reduce"),
    "ui.primaryPointerCapabilities": pointer,
    "ui.useOverlayScrollbars": 1,
    "layout.css.prefers-color-scheme.content-override": Number(colorScheme !== "dark"),
    // Playwright would wait for ever for a page that Back takes from memory.
    "browser.sessionhistory.max_total_viewers": 0,
    "javascript.enabled": javaScriptEnabled !== false,
  };
  const key = IS_FIREFOX ? JSON.stringify(firefoxUserPrefs) : "";
  const launch = () =>
    IS_FIREFOX
      ? firefox.launch({ channel: "moz-firefox", executablePath: which("firefox-esr"), firefoxUserPrefs })
      : chromium.launch({ executablePath: which("chromium") });
  if (!browsers.has(key)) browsers.set(key, launch());
  return browsers.get(key);
}

export const browser = await browserFor({ reducedMotion: "reduce" });

/**
 * What the program prints, without the last line end.
 * @param {string[]} words
 */
export function walecki(...words) {
  return execFileSync(WALECKI, words, { encoding: "utf8", stdio: "pipe" }).trimEnd();
}

/**
 * A new project's folder.
 * @param {Record<string, string>} files By their paths from `content/`.
 */
export function project(files) {
  const folder = mkdtempSync(join(projects, "project-"));
  for (const [path, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, "content", path)), { recursive: true });
    writeFileSync(join(folder, "content", path), text);
  }
  return folder;
}

/**
 * Builds a site, and gives the path of its home page.
 * @param {string} markdown The home page.
 * @param {Record<string, string>} [others]
 */
export function build(markdown, others) {
  const folder = project({ "index.md": markdown, ...others });
  walecki("build", folder);
  return join(folder, "site/index.html");
}

/**
 * Opens a page in a window of its own. Motion is reduced unless the options say otherwise.
 * @param {TestContext} test
 * @param {string} address A path, within the site unless absolute, and perhaps a `#` part.
 * @param {import("playwright-core").BrowserContextOptions} [options]
 */
export async function open(test, address, options) {
  const settings = { reducedMotion: "reduce", ...options };
  const page = await (await browserFor(settings)).newPage(settings);
  page.setDefaultTimeout(20_000);
  /** @type {string[]} */
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  page.on("request", (request) => /^(https?|wss?):/.test(request.url()) && errors.push(request.url()));
  test.after(async () => {
    // Firefox also says this of a sound formula that it lays out before all of it is parsed.
    const others = errors.filter((error) => !error.startsWith("Incorrect number of children"));
    const isSound = others.length === errors.length || !(await page.evaluate((css) => !!document.querySelector(css), MALFORMED));
    await page.close();
    assert.deepEqual(isSound ? others : errors, []);
  });
  const [path, part] = address.split("#");
  await page.goto(pathToFileURL(resolve(SITE, path)).href + (part ? `#${part}` : ""));
  return page;
}

/**
 * One of a page's players, with ways to work its controls.
 * @param {import("playwright-core").Page} page
 * @param {string} name
 * @param {number} [index]
 */
export function player(page, name, index = 0) {
  return controls(page.locator(`[data-player="${name}"]`).nth(index));
}

/** @param {import("playwright-core").Locator} figure */
export function controls(figure) {
  const button = (/** @type {string} */ name) => figure.getByRole("button", { name, exact: true });
  return {
    figure,
    button,
    press: (/** @type {string} */ name) => button(name).click(),
    /** What a screen reader was last told. */
    said: () => figure.getByRole("status").first().innerText(),
  };
}

/**
 * Fails if the page scrolls sideways.
 * @param {import("playwright-core").Page} page
 */
export async function assertFits(page) {
  const width = await page.evaluate(() => document.documentElement.scrollWidth);
  assert.ok(width <= page.viewportSize().width, `the page is ${width} px wide`);
}

/**
 * Taps the middle of something. A touch that is sent to Firefox makes no click, so there it clicks.
 * @param {import("playwright-core").Locator} target
 * @param {{position?: {x: number, y: number}}} [options]
 */
export function tap(target, options) {
  return IS_FIREFOX ? target.click(options) : target.tap(options);
}

/**
 * All that axe-core finds wrong with the page as it stands, however slight.
 * @param {import("playwright-core").Page} page
 */
export async function violations(page) {
  await page.evaluate(axe.source);
  const found = await page.evaluate(() => globalThis.axe.run({ resultTypes: ["violations"], preload: false }));
  return found.violations.map(({ id, nodes }) => `${id} at ${nodes[0].target}, and ${nodes.length - 1} more`);
}

/** @param {import("playwright-core").Page} page */
export async function assertAccessible(page) {
  assert.deepEqual(await violations(page), []);
}
