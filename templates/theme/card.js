// Opens a claim's evidence in a card beside it. Every word and number of the card is in the claim's
// own `data-card`, which `src/render/html/card.rs` writes. With a modifier key it stays a link.
"use strict";
{
  /** @typedef {{label?: string, exact: string, rounded?: string, level: string, detail: string, command: string}} Value */
  /** @typedef {{title: string, erratum?: string, values: Value[], sources?: [string, string][], files?: [string, string | null][]}} Card */

  /** In pixels, from the claim and from the window's edge. */
  const GAP = 8;
  const script = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  /**
   * @param {string} tag
   * @param {Record<string, string>} properties
   * @param {(Node | string | false | undefined)[]} children
   */
  const element = (tag, properties, ...children) => {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children.flatMap((child) => child || []));
    return made;
  };

  const card = element("div", { className: "evidence-card", popover: "auto", role: "dialog", ariaLabel: "Evidence" });
  card.tabIndex = -1;
  /** @type {HTMLAnchorElement | undefined} */
  let claim;

  /** @param {Value} value */
  const valuePart = ({ label, exact, rounded, level, detail, command }) => {
    const href = new URL(`../results/evidence.html#${level}`, script).href;
    // A long number breaks only after a comma, if it has any.
    const groups = exact.split(/(?<=,)/).flatMap((group) => [group, element("wbr", {})]);
    return element(
      "div",
      {},
      label && element("p", {}, label),
      element("p", { className: exact.length > 20 ? "value long" : "value" }, ...groups),
      rounded && element("p", {}, `Rounded, it is ${rounded}.`),
      element("p", {}, element("a", { className: "level", href }, level), ` ${detail}.`),
      element("code", {}, command),
    );
  };

  /** @param {HTMLAnchorElement} link */
  const fill = (link) => {
    const { title, erratum, values, sources = [], files = [] } = /** @type {Card} */ (JSON.parse(link.dataset.card ?? ""));
    const inputs = [...sources.map(([name, href]) => element("a", { href }, name)), ...files.map(([name, href]) => (href ? element("a", { href }, name) : name))];
    const parts = [
      element("p", { className: "about" }, element("a", { href: link.href }, title)),
      erratum !== undefined && element("p", { className: "wrong" }, `Wrong in the source${erratum && ` (${erratum})`}. The right value:`),
      ...values.map(valuePart),
      inputs.length > 0 && element("p", {}, "Computed from ", ...inputs.flatMap((input, at) => [at > 0 && ", ", input]), "."),
    ];
    card.replaceChildren(...parts.filter((part) => part !== false));
  };

  /** Below the claim, or above it if there is more room there. */
  const place = () => {
    if (!claim) return;
    const { left, top, bottom } = claim.getBoundingClientRect();
    const { clientWidth } = document.documentElement;
    const [above, below] = [top - 2 * GAP, innerHeight - bottom - 2 * GAP];
    const isBelow = below >= Math.min(card.scrollHeight, above);
    card.style.maxHeight = `${isBelow ? below : above}px`;
    card.style.left = `${scrollX + Math.max(GAP, Math.min(left - 2 * GAP, clientWidth - card.offsetWidth - GAP))}px`;
    card.style.top = `${scrollY + (isBelow ? bottom + GAP : top - GAP - card.offsetHeight)}px`;
  };

  /** The claim whose card was open when the pointer went down. The browser closes it before the click. */
  let pressed = claim;
  document.addEventListener("pointerdown", () => (pressed = claim), true);

  /** @param {MouseEvent} event */
  const toggle = (event) => {
    if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
    event.preventDefault();
    const link = /** @type {HTMLAnchorElement} */ (event.currentTarget);
    const wasOpen = link === (event.detail > 0 ? pressed : claim);
    card.hidePopover();
    if (wasOpen) return;
    claim = link;
    link.ariaExpanded = "true";
    fill(link);
    card.showPopover();
    place();
    card.focus({ preventScroll: true });
  };

  card.addEventListener("beforetoggle", (event) => {
    if (/** @type {ToggleEvent} */ (event).newState === "open" || !claim) return;
    if (card.contains(document.activeElement)) claim.focus({ preventScroll: true });
    claim.ariaExpanded = "false";
    claim = undefined;
  });
  // The card is last in the page, but to the Tab key it stands just after its claim.
  card.addEventListener("keydown", (event) => {
    const stops = [card, ...card.querySelectorAll("a")];
    const at = stops.findIndex((stop) => stop === document.activeElement);
    if (event.key !== "Tab" || (event.shiftKey ? at > 1 : at < stops.length - 1)) return;
    if (event.shiftKey) event.preventDefault();
    card.hidePopover();
  });
  addEventListener("resize", place);
  addEventListener("pagehide", () => card.hidePopover());

  // The script brings its own style, so that it works with a project's own `base.html`.
  document.head.prepend(element("link", { rel: "stylesheet", href: new URL("card.css", script).href }));
  document.body.append(card);
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll("a[data-card]"))) {
    Object.assign(link, { ariaHasPopup: "dialog", ariaExpanded: "false" });
    link.addEventListener("click", toggle);
  }
}
