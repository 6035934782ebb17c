// Keeps the state of every player and table in the page's address, and nowhere else, as in
// #sec-tori&step=3&filter=torus. So Back, a reload and a shared link all show the same thing.
// It is in the fragment because a browser does not send that to the server.
"use strict";

/* exported State */
const State = (() => {
  /**
   * @typedef {object} Slot
   * @property {Element} element What a link to this state scrolls to.
   * @property {(value: string | undefined, isLink: boolean) => void} restore
   */
  /** Browsers refuse to rewrite the address too often. Past this many writes in 10 s, they are delayed. */
  const BURST = 50;
  /** @type {Map<string, Slot>} */
  const slots = new Map();
  /** @type {Map<string, string>} What differs from the page as it was built, the latest change last. */
  const values = new Map();
  let section = "";
  let recent = 0;
  let timer = 0;

  /** Whether the reader arrived by a link. An entry of the history that was seen before has a mark. */
  const isNewEntry = () => !history.state?.seen;

  /** The address's values for the slots so far, and the rest of it, which names a section. */
  function read() {
    const parts = location.hash.slice(1).split("&").map((part) => ({ part, key: part.split("=")[0] }));
    const isState = (/** @type {(typeof parts)[0]} */ { part, key }) => slots.has(key) && part !== key;
    return {
      given: new Map(parts.filter(isState).map(({ part, key }) => [key, part.slice(key.length + 1)])),
      rest: parts.filter((part) => !isState(part)).map(({ part }) => part).join("&"),
    };
  }

  function write() {
    clearTimeout(timer);
    timer = 0;
    const address = new URL(location.href);
    address.hash = [section, ...[...values].map((entry) => entry.join("="))].filter(Boolean).join("&");
    history.replaceState({ ...history.state, seen: true }, "", address);
    recent++;
    setTimeout(() => recent--, 10_000);
  }

  /**
   * Goes to the section that the address names or, in a link without one, to what was last changed.
   * @param {boolean} isLink
   */
  function arrive(isLink) {
    const { given, rest } = read();
    section = rest;
    const last = slots.get([...given.keys()].at(-1) ?? "");
    // The browser cannot find a section whose name is followed by state.
    if (last && section) location.replace(`#${section}`);
    else if (isLink) last?.element.scrollIntoView({ block: "center" });
    write();
  }

  // By now all the players have their slots. A browser looks for the fragment's element until the
  // page has loaded, which would undo an earlier visit to the section.
  addEventListener("load", () => setTimeout(arrive, 0, isNewEntry()));
  addEventListener("click", ({ target }) => timer && target instanceof Element && target.closest("a") && write(), true);
  addEventListener("hashchange", () => {
    const [isLink, { given, rest }] = [isNewEntry(), read()];
    // A link to a section leaves the players as they are.
    if (!isLink || given.size > 0) {
      const changed = [...slots].filter(([key]) => given.get(key) !== values.get(key));
      values.clear();
      for (const [key, value] of given) values.set(key, value);
      for (const [key, { restore }] of changed) restore(given.get(key), isLink);
    }
    section = rest;
    if (isLink) arrive(true);
  });

  return {
    /**
     * Takes a key in the address: `name`, or `name-2` for the second of its kind on the page.
     * `restore` is called whenever the address gives the key another value, or none, and at once if
     * it has one already. It must not call `set`.
     * @param {string} name
     * @param {Element} element
     * @param {Slot["restore"]} restore
     */
    slot(name, element, restore) {
      let key = name;
      for (let count = 2; slots.has(key); count++) key = `${name}-${count}`;
      slots.set(key, { element, restore });
      const value = read().given.get(key);
      if (value !== undefined) {
        values.set(key, value);
        // The caller has its slot by then.
        queueMicrotask(() => restore(value, isNewEntry()));
      }
      return {
        key,
        /** @param {string | undefined} value With no `&` in it; `undefined` for the state that the page starts in. */
        set(value) {
          if (value === values.get(key)) return;
          values.delete(key);
          if (value !== undefined) values.set(key, value);
          section = "";
          if (recent < BURST) write();
          else timer ||= setTimeout(write, 250);
        },
      };
    },

    /**
     * Any text as a value. A chat program would leave a last full stop out of the link.
     * @param {string} text
     */
    encode: (text) => new URLSearchParams({ text }).toString().slice("text=".length).replace(/[+.*]/g, (sign) => ({ "+": "%20", ".": "%2E" })[sign] ?? "%2A"),

    /**
     * Unlike decodeURIComponent, this reads a link that was cut short.
     * @param {string} [value]
     */
    decode: (value = "") => new URLSearchParams(`text=${value}`).get("text") ?? "",
  };
})();
