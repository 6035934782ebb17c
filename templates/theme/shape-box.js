// Looks up a shape among all the results of the site, and rings it on the maps of this page.
// A square of a map is a link, titled "NAME: STATUS".
"use strict";

/* global Player, Shape, State */

/** @type {[query: string, title: string, value: string, address: string][]} `results/all.js` fills this. */
const allResults = [];

{
  /** A square that is narrower than this, in pixels, is too small to be hit with a finger. */
  const FINGER = 24;
  const { element } = Player;
  const root = new URL("..", /** @type {HTMLScriptElement} */ (document.currentScript).src);
  /** @type {Promise<unknown> | undefined} */
  let loading;

  /** If the list cannot be loaded, the maps still answer. */
  const load = () => {
    const src = new URL("results/all.js", root).href;
    return (loading ??= new Promise((done) => document.head.append(Object.assign(element("script", { src }), { onload: done, onerror: done }))));
  };

  /** @param {Element} square */
  const titleOf = (square) => String(square.querySelector("title")?.textContent).split(": ");

  /**
   * Rings these squares, and gives a link to the page of each.
   * @param {Element[]} squares
   */
  const pick = (squares) => {
    for (const earlier of document.querySelectorAll(".picked")) earlier.classList.remove("picked");
    return squares.map((square) => {
      const [name, status] = titleOf(square);
      square.classList.add("picked");
      return { href: new URL(String(square.getAttribute("href")), location.href).href, text: name.replace("x", " × "), status, name, isVariant: false };
    });
  };

  /** @param {{href: string, text: string, status: string}} hit */
  const line = ({ href, text, status }) => element("span", {}, element("a", { href }, text), status && `: ${status}`);

  /**
   * The results that have a shape. A variant has further arguments, such as more vertices.
   * @param {(name: string) => boolean} isMeant
   */
  const listed = (isMeant) => {
    return allResults.flatMap(([query, text, status, address]) => {
      const given = new URLSearchParams(query.split("?")[1]);
      const name = given.get("shape") ?? "";
      const isDesign = query.startsWith("designs.find?");
      const isVariant = !isDesign || given.size > 1;
      return isMeant(name) ? [{ href: new URL(address, root).href, text, status: isDesign ? status : "", name, given, isDesign, isVariant }] : [];
    });
  };

  /** @param {string} text */
  const answer = (text) => {
    const [, shape, vertices] = /^(.*?)(?:\s+on\s+(\d+)\D*)?$/is.exec(text.trim()) ?? [];
    const names = Shape.read(shape);
    const keys = new Set(names.map(Shape.key));
    const isMeant = (/** @type {string} */ name) => keys.has(Shape.key(name)) || (name !== "" && name === shape);
    const squares = [...document.querySelectorAll('[data-player="shape-box"] svg a')];
    const onMaps = pick(vertices ? [] : squares.filter((square) => isMeant(titleOf(square)[0])));
    const others = listed(isMeant).filter(({ href, text, given }) => {
      const hasVertices = !vertices || given.get("vertices") === vertices || text.includes(` on ${vertices} vertices`);
      return hasVertices && !onMaps.some((hit) => hit.href === href);
    });
    const hits = [...onMaps, ...others];
    if (hits.length === 0 && names.length === 0) return shape ? ["Give a shape, such as 9x4, 9 by 4 cylinder, C9 × P4, K4 or Petersen."] : [];

    // Of the shapes that have no page, those that could have a design are worth asking about.
    const answered = new Set([...onMaps, ...others.filter((hit) => hit.isDesign)].map(({ name }) => Shape.key(name)));
    const unlisted = names.filter((name) => !answered.has(Shape.key(name)) && answered.add(Shape.key(name)));
    const hopeful = unlisted.filter((name) => vertices || Shape.isDivisible(name));
    const command = (/** @type {string} */ name) => {
      const code = element("code", {}, `walecki show designs.find shape=${name}${vertices ? ` vertices=${vertices}` : ""}`);
      return element("span", {}, `${name.replaceAll("x", " × ")} has no page here. Ask the program: `, code);
    };
    const failing = () => element("span", {}, `${unlisted.map((name) => name.replaceAll("x", " × ")).join(", ")}: fails divisibility`);
    // A shape on its own vertices comes first, and among equals, a design that exists.
    const rank = (/** @type {(typeof hits)[0]} */ { isVariant, status }) => 2 * Number(isVariant) + Number(!status.startsWith("exists"));
    const lines = [...hits.sort((a, b) => rank(a) - rank(b)).map(line), ...hopeful.map(command)];
    return lines.length > 0 ? lines : [failing()];
  };

  /** @param {HTMLElement} stage */
  const addBox = (stage) => {
    const input = element("input", { type: "search", placeholder: "9x4, 9 by 4 cylinder, or K4", autocapitalize: "none", autocomplete: "off", spellcheck: "false" });
    const found = Player.status();
    const form = element("form", { class: "shape-box" }, element("label", {}, "Find a shape", input), found);
    const update = async () => {
      await load();
      found.replaceChildren(...answer(input.value));
    };
    const state = State.slot("shape", form, (value) => {
      input.value = State.decode(value);
      update();
    });
    input.addEventListener("focus", load);
    input.addEventListener("input", () => {
      state.set(State.encode(input.value) || undefined);
      update();
    });
    form.addEventListener("submit", async (event) => {
      event.preventDefault();
      await update();
      const links = found.querySelectorAll("a");
      if (links.length === 1) links[0].click();
      else links[0]?.focus();
    });
    stage.parentElement?.before(form);
  };

  Player.each("shape-box", (stage) => {
    if (!document.querySelector(".shape-box")) addBox(stage);

    // On a small map a tap names the nearest square, and the line below leads on.
    const tapped = Player.status();
    stage.after(element("div", { class: "player" }, tapped));
    stage.addEventListener("click", (event) => {
      const squares = [...stage.querySelectorAll("a")].map((square) => {
        const { x, y, width, height } = square.getBoundingClientRect();
        return { square, width, away: Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY) };
      });
      const { square, width, away } = squares.reduce((a, b) => (b.away < a.away ? b : a));
      if (event.detail === 0 || width >= FINGER || away > FINGER || matchMedia("(pointer: fine)").matches) return;
      event.preventDefault();
      tapped.replaceChildren(...pick([square]).map(line));
    });
  });
}
