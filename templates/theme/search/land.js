// Shows the passage that a search found. The address has the words to `find`, the words `at` the
// place unless that is a heading, and the section's id.
"use strict";

/* global Words */
/* exported land */
const land = (() => {
  /**
   * The text of a page from an element on, and where each text node starts in it.
   * @param {Element} root
   * @param {Element} from
   */
  const textFrom = (root, from) => {
    /** @type {{node: Text, start: number}[]} */
    const nodes = [];
    let [text, hasStarted] = ["", false];
    const read = (/** @type {Node} */ node) => {
      hasStarted ||= node === from;
      if (node instanceof Text && hasStarted) {
        nodes.push({ node, start: text.length });
        text += node.data;
      }
      if (!(node instanceof Element) || node.matches("nav, svg, .kicker, .mark:has(> a)")) return;
      const { display } = getComputedStyle(node);
      if (display === "none") return;
      const isApart = node instanceof MathMLElement ? node.matches("mtd, mspace, :is(msup, msubsup, mfrac) > :last-child") : display !== "inline";
      const gap = isApart || node.matches("sup, br") || (node.matches("mi, mo") && /[a-z]{2}/.test(node.textContent ?? "")) ? " " : "";
      text += gap;
      node.childNodes.forEach(read);
      text += gap;
    };
    read(root);
    return { text, nodes };
  };

  /**
   * A formula is marked whole, as a mark within it would change how it is set.
   * @param {Text} node
   * @param {number} start
   * @param {number} end
   */
  const mark = (node, start, end) => {
    const [range, formula] = [new Range(), node.parentElement?.closest("math")];
    if (formula?.parentElement?.matches("mark.found")) return;
    if (formula) {
      range.selectNode(formula);
    } else {
      range.setStart(node, Math.max(0, start));
      range.setEnd(node, Math.min(node.length, end));
    }
    range.surroundContents(Object.assign(document.createElement("mark"), { className: "found" }));
  };

  return async () => {
    const given = new URLSearchParams(location.search);
    const [terms, near] = ["find", "at"].map((name) => Words.terms(given.get(name) ?? ""));
    const root = document.querySelector("main") ?? document.body;
    for (const old of root.querySelectorAll("mark.found")) old.replaceWith(...old.childNodes);
    const section = document.getElementById(decodeURIComponent(location.hash.slice(1).split("&")[0]));
    const { text, nodes } = textFrom(root, section ?? root);
    const words = Words.of(text);
    /** @param {number} at */
    const likeness = (at) => {
      if (near.length === 0) return at < 30 ? 1000 : 0;
      const here = words.slice(at, at + near.length + 2).map(({ word }) => word);
      return here[0] === near[0] ? 200 * near.filter((word) => here.includes(word)).length + near.filter((word, place) => here[place] === word).length : 0;
    };
    // From the end, so that the places of the others stay true.
    for (const word of Words.best(words, terms, likeness)?.marked.toReversed() ?? []) {
      const within = nodes.filter(({ node, start }) => start < word.end && start + node.length > word.start);
      for (const { node, start } of within) mark(node, word.start - start, word.end - start);
    }
    const first = root.querySelector("mark.found");
    for (let fold = first?.closest("details"); fold; fold = fold.parentElement?.closest("details")) fold.open = true;
    // The fonts move the text when they arrive.
    await document.fonts.ready;
    return first;
  };
})();
