// The search box. All else that search needs is in `search/`, and is loaded when it is first used.
"use strict";

/* global Hits, land */
const Search = {
  folder: new URL(".", /** @type {HTMLScriptElement} */ (document.currentScript).src),
  /** @type {Record<string, string>} The build puts them at the top of this file. */
  words: Reflect.get(document.currentScript ?? {}, "words"),
  /** @type {Map<string, Promise<any>>} */
  loaded: new Map(),

  /**
   * Runs a script of the theme once, and gives the part of the index that it holds, if any.
   * @param {string} name
   * @returns {Promise<any>}
   */
  load(name) {
    const run = () =>
      new Promise((resolve, reject) => {
        const script = Object.assign(document.createElement("script"), { src: new URL(name, Search.folder).href });
        script.addEventListener("load", () => resolve(Reflect.get(script, "held")));
        script.addEventListener("error", () => {
          Search.loaded.delete(name);
          reject(new Error(Search.words.search_failed));
        });
        document.head.append(script);
      });
    const loading = Search.loaded.get(name) ?? run();
    Search.loaded.set(name, loading);
    return loading;
  },
};

{
  /** Each query costs some fetching, so it waits for a pause in the typing. */
  const PAUSE_MS = 180;
  const { words } = Search;

  /** @param {string[]} names */
  const need = (...names) => Promise.all(names.map((name) => Search.load(`search/${name}.js`)));

  /**
   * @template {keyof HTMLElementTagNameMap} Name
   * @param {Name} name
   * @param {Partial<HTMLElementTagNameMap[Name]>} properties
   * @param {(Node | string)[]} children
   */
  const element = (name, properties, ...children) => {
    const made = document.createElement(name);
    Object.assign(made, properties);
    made.append(...children);
    return made;
  };

  const input = element("input", { type: "search", placeholder: words.search_prompt, ariaLabel: words.search });
  const status = element("p", { role: "status" });
  const list = element("ol", {});
  const more = element("button", { type: "button", hidden: true }, words.more);
  const close = element("button", { type: "button", onclick: () => dialog.close() }, words.close);
  const form = element("form", { role: "search" }, input, close);
  const dialog = element("dialog", { className: "finder", ariaLabel: words.search }, form, status, list, more);
  /** Counts the changes to the query, so that an answer to an earlier one is dropped. */
  let asked = 0;
  let pause = 0;

  /** @param {Hit} hit */
  const item = ({ href, title, heading, quote }) => {
    const pieces = quote.map(([text, isMarked]) => (isMarked ? element("mark", {}, text) : text));
    return element("li", {}, element("a", { href }, heading ? `${title} › ${heading}` : title, element("small", {}, ...pieces)));
  };

  /**
   * Shows an answer after the first `kept` hits, and gives the link to its own first.
   * @param {Promise<Answer | undefined>} coming
   * @param {number} kept
   */
  const show = async (coming, kept) => {
    const request = ++asked;
    const slow = setTimeout(() => request === asked && (status.textContent = words.searching), PAUSE_MS);
    const answer = await coming.catch((/** @type {Error} */ error) => error);
    clearTimeout(slow);
    if (request !== asked) return;
    const found = answer instanceof Error ? undefined : answer;
    list.replaceChildren(...[...list.children].slice(0, kept), ...(found?.hits.map(item) ?? []));
    const next = found?.more;
    const count = next ? found.total : list.children.length;
    const form = count === 0 ? words.found_nothing : next && !found.isComplete ? words.found_at_most : words.found;
    status.textContent = answer instanceof Error ? answer.message : found ? form.replace("{count}", count.toLocaleString("en")) : "";
    more.hidden = !next;
    more.onclick = async () => next && (await show(next(), list.children.length))?.focus();
    return list.children[kept]?.querySelector("a");
  };

  const update = () => {
    clearTimeout(pause);
    return show(need("words", "lists", "hits").then(() => Hits.find(input.value)), 0);
  };

  const open = () => {
    dialog.showModal();
    input.select();
    update();
  };

  /** @param {boolean} scrolls */
  const arrive = async (scrolls) => {
    await need("words", "land");
    const found = await land();
    if (scrolls) found?.scrollIntoView({ block: "center", inline: "nearest" });
  };

  input.addEventListener("input", () => {
    clearTimeout(pause);
    asked++;
    pause = setTimeout(update, PAUSE_MS);
  });
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    const first = await update();
    if (dialog.open) first?.click();
  });
  list.addEventListener("click", (event) => {
    const link = /** @type {Element} */ (event.target).closest("a");
    if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
    dialog.close();
    // A browser would not load this page again.
    if (link.pathname === location.pathname && link.search === location.search && link.hash) setTimeout(arrive, 0, true);
  });
  dialog.addEventListener("keydown", (event) => {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step === undefined) return;
    event.preventDefault();
    const stops = [input, ...list.querySelectorAll("a"), more];
    stops[stops.findIndex((stop) => stop === document.activeElement) + step]?.focus();
  });
  dialog.setAttribute("closedby", "any");
  document.addEventListener("keydown", (event) => {
    if (event.key === "/" && !dialog.open && !document.activeElement?.matches("input:not(.finder *), textarea, select")) {
      event.preventDefault();
      open();
    }
  });
  document.body.append(dialog);
  document.querySelector(".brand")?.after(element("button", { type: "button", title: `${words.search} (/)`, onclick: open }, words.search));

  // A reader who comes back to a page is left where they were.
  const [visit] = /** @type {PerformanceNavigationTiming[]} */ (performance.getEntriesByType("navigation"));
  if (new URLSearchParams(location.search).has("find")) addEventListener("load", () => arrive(visit?.type === "navigate"));
}
