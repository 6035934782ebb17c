// The switch between light and dark. It runs before the page is drawn, so that nothing flashes.
"use strict";
{
  const KEY = "walecki-colours";
  const root = document.documentElement;
  const system = matchMedia("(prefers-color-scheme: dark)");

  /** @param {string | null} choice Without one, the system decides. */
  const show = (choice) => {
    if (choice) root.dataset.colours = choice;
    else delete root.dataset.colours;
    for (const source of document.querySelectorAll("source")) {
      const typed = (source.dataset.media ??= source.media);
      // A picture's versions are chosen by the system's scheme, so each is given a condition that is certain.
      source.media = typed.replace(/\(prefers-color-scheme:\s*(\w+)\)/, (query, scheme) => (choice ? `(${scheme === choice ? "min" : "max"}-width: 0px)` : query));
    }
    dispatchEvent(new Event("colours"));
  };

  /** @param {(storage: Storage) => string | null | void} use */
  const stored = (use) => {
    try {
      return use(localStorage) ?? null;
    } catch {
      // The browser keeps nothing, so the choice lasts for this page.
      return null;
    }
  };

  const recall = () => show(stored((storage) => storage.getItem(KEY)));
  recall();
  addEventListener("pageshow", (event) => event.persisted && recall());
  system.addEventListener("change", () => dispatchEvent(new Event("colours")));
  addEventListener("DOMContentLoaded", () => {
    if (root.dataset.colours) recall();
    const button = document.querySelector(".masthead .switch");
    button?.removeAttribute("hidden");
    button?.addEventListener("click", () => {
      const usual = system.matches ? "dark" : "light";
      const next = (root.dataset.colours ?? usual) === "dark" ? "light" : "dark";
      // To choose what the system has is to follow the system again.
      stored((storage) => (next === usual ? storage.removeItem(KEY) : storage.setItem(KEY, next)));
      show(next === usual ? null : next);
    });
  });
}
