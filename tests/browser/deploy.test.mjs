// A deployed branch, served under a sub-path as GitHub Pages serves it.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import test from "node:test";

import { project, walecki } from "./harness.mjs";

test("every link and file of a deployed starter is on the branch, below its sub-path", async (t) => {
  const folder = project({ "unused.md": "" });
  const [notes, remote] = [join(folder, "notes"), join(folder, "remote.git")];
  walecki("new", notes);
  const git = (...words) => execFileSync("git", ["-C", notes, ...words], { stdio: "pipe" });
  git("init", "--bare", remote);
  git("init");
  git("remote", "add", "origin", "https://github.com/ann/notes");
  const settings = { [`url.${remote}.insteadOf`]: "https://github.com/ann/notes", "user.name": "Test", "user.email": "test@example.org" };
  for (const pair of Object.entries(settings)) git("config", ...pair);
  walecki("deploy", notes);

  const server = createServer((request, response) => {
    const path = decodeURIComponent(new URL(request.url, "http://localhost").pathname).replace(/\/$/, "/index.html");
    try {
      assert.ok(path.startsWith("/notes/"));
      response.end(git("--git-dir", remote, "show", `gh-pages:${path.slice("/notes/".length)}`));
    } catch {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close());
  const origin = `http://127.0.0.1:${server.address().port}`;
  const urls = new Set(["", "404.html", "sitemap.xml"].map((name) => `${origin}/notes/${name}`));
  for (const url of urls) {
    const response = await fetch(url);
    assert.equal(response.status, 200, url);
    const text = /(\/|\.html|\.css|\.xml)$/.test(url) ? await response.text() : "";
    for (const [, link] of text.matchAll(/(?: href="| src="|url\("|@import "|<loc>)([^"<#]+)/g)) {
      const target = new URL(link.replace("https://ann.github.io", origin), url);
      if (target.origin === origin) urls.add(target.href);
    }
  }
  assert.ok([...urls].some((url) => url.includes("/results/")) && [...urls].some((url) => url.endsWith(".woff2")));
});
