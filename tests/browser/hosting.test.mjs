// The site under a sub-path of a host that behaves as GitHub Pages does, and the preview.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync, statSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { createInterface } from "node:readline";
import test from "node:test";

import { WALECKI, browser, project, walecki } from "./harness.mjs";

const TYPES = { ".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml" };

/** Builds this repository's site, serves it under /repo/ on loopback, and gives its URL. */
async function publish(t) {
  const out = project({});
  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://host").pathname).replace(/\/$/, "/index.html");
    const wanted = join(out, path.replace("/repo/", ""));
    const found = path.startsWith("/repo/") && statSync(wanted, { throwIfNoEntry: false })?.isFile();
    const file = found ? wanted : join(out, "404.html");
    response.writeHead(found ? 200 : 404, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" });
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}/repo/`;
  t.after(() => server.close().closeAllConnections());
  walecki("build", "--out", out, "--base-url", url);
  return url;
}

test("a crawl under /repo/ reaches the whole sitemap, with no failed or outside request", async (t) => {
  const root = await publish(t);
  const page = await browser.newPage();
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("request", (request) => request.url().startsWith(root) || errors.push(request.url()));
  page.on("response", (response) => response.status() < 400 || errors.push(response.url()));

  const [found, opened] = [new Set([`${root}index.html`]), new Set()];
  for (const url of found) {
    if (!url.endsWith(".html")) {
      assert.equal((await page.request.head(url)).status(), 200, url);
      continue;
    }
    // The pages of one result are alike: the browser opens the first, and only parses the others.
    const kind = url.includes("/results/") ? new URL(".", url).href : url;
    if (!opened.has(kind)) await page.goto(url);
    opened.add(kind);
    const { canonical, links } = await page.evaluate(async (url) => {
      const html = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
      const named = [...html.querySelectorAll("[href], [src], meta[property='og:image']")];
      const address = (tag) => new URL(tag.getAttribute("href") ?? tag.getAttribute("src") ?? tag.content, url).href;
      return { canonical: address(html.querySelector("link[rel=canonical]")), links: named.map(address) };
    }, url);
    assert.equal(canonical, url);
    for (const link of links.filter((link) => new URL(link).host === new URL(root).host)) found.add(link.split("#")[0]);
  }
  assert.deepEqual(errors, []);
  const sitemap = await (await page.request.get(`${root}sitemap.xml`)).text();
  const listed = [...sitemap.matchAll(/<loc>(.*?)<\/loc>/g)].map((match) => match[1]);
  assert.deepEqual([...found].filter((url) => url.endsWith(".html")).sort(), listed.sort());

  await page.goto(`${root}a/b/missing`);
  assert.match(await page.evaluate(() => getComputedStyle(document.body).fontFamily), /Libertinus/);
  await page.getByRole("link", { name: "the home page" }).click();
  await page.waitForURL(`${root}index.html`);
  assert.deepEqual(errors, [`${root}a/b/missing`]);
});

test("the preview reloads by itself, and shows an error over the last good page", async (t) => {
  const folder = project({ "index.md": "First words" });
  const server = spawn(WALECKI, ["serve", folder, "--port", "0"], { stdio: ["ignore", "ignore", "pipe"] });
  t.after(() => server.kill());
  const page = await browser.newPage();
  for await (const line of createInterface(server.stderr)) {
    if (!line.startsWith("serving ")) continue;
    await page.goto(line.split(" ")[1]);
    break;
  }
  const save = (text) => writeFileSync(join(folder, "content/index.md"), text);

  save("Second words");
  await page.getByText("Second words").waitFor();
  save("[3](claim:latin.squares?n=2)");
  await page.getByRole("alert").getByText("content/index.md:1:1").waitFor();
  assert.ok(await page.getByText("Second words").isVisible());
  save("Third words");
  await page.getByText("Third words").waitFor();
  assert.equal(await page.getByRole("alert").count(), 0);
});
