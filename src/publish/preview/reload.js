// Reloads a page of the preview when the site has been built again.
"use strict";
{
  const version = document.currentScript?.dataset.version;
  const KEY = `walecki-open:${location.pathname}`;

  /** Each tab and fold under its title, and its place among those with that title. */
  const folds = () => {
    const counts = new Map();
    return [...document.querySelectorAll("details")].map((fold) => {
      const title = fold.querySelector("summary")?.textContent ?? "";
      counts.set(title, (counts.get(title) ?? 0) + 1);
      return { fold, name: `${counts.get(title)} ${title}` };
    });
  };

  // An edit must not shut what the author has opened, but one that changes a default must show.
  const wasOpen = new Map(folds().map(({ fold }) => [fold, fold.open]));
  const changed = new Map(JSON.parse(sessionStorage.getItem(KEY) ?? "[]"));
  sessionStorage.removeItem(KEY);
  for (const { fold, name } of folds()) fold.open = changed.get(name) ?? fold.open;

  const reload = () => {
    const toggled = folds().filter(({ fold }) => fold.open !== wasOpen.get(fold));
    sessionStorage.setItem(KEY, JSON.stringify(toggled.map(({ fold, name }) => [name, fold.open])));
    location.reload();
  };

  /** A hidden tab lets go of its request, as a browser allows only a few to one server. */
  const wait = async () => {
    const hidden = new AbortController();
    document.addEventListener("visibilitychange", () => hidden.abort(), { once: true, signal: hidden.signal });
    try {
      if (!document.hidden) {
        await fetch(`/.walecki/after/${version}`, { cache: "no-store", signal: hidden.signal });
        reload();
        return;
      }
    } catch {
      // The preview has stopped, and may be started again.
    }
    hidden.abort();
    setTimeout(wait, 300);
  };
  wait();
}
