// Reads the name of a graph as a person types it: C9xP4, c_9 × p_4, 9 by 4 cylinder, K3,3, Petersen.
"use strict";

/* exported Shape */
const Shape = {
  /** @type {[RegExp, (letters: string) => boolean][]} Words that say which sides wrap round. */
  FAMILIES: [
    [/cylind(er|rical)s?|tubes?/, (letters) => letters.replaceAll("P", "") === "C"],
    [/tor(us|i|oidal)|do(ugh)?nuts?|cycles?|rings?|circles?|roundtables?/, (letters) => !letters.includes("P")],
    [/grids?|planes?|rectangles?|squares?|paths?|lattices?/g, (letters) => !letters.includes("C")],
  ],

  /** @type {[RegExp, string][]} Other names, rewritten in this order. */
  NAMES: [
    [/\\(square|box|times)|(?<=\d)(square|box|times)(?=[a-z]?\d)|by|[×✕□◻☐*·]/g, "x"],
    [/^the|^an?|\\mathrm|graphs?|designs?|shapes?|of|sides?|size/g, ""],
    [/^triang(le|ular)/, "3"],
    [/^pentagon(al)?/, "5"],
    [/^hexagon(al)?/, "6"],
    [/^octagon(al)?/, "8"],
    [/^(?:(\d+)prism|prism(\d+))$/, "c$1$2xp2"],
    [/^(?:(\d+)(?:hyper)?cube|(?:hyper)?cube(\d+))$/, "q$1$2"],
    [/^cube$/, "q3"],
    [/^(?:(\d+)ladder|ladder(\d+))$/, "p$1$2xp2"],
    [/^star(\d+)$/, "k1,$1"],
  ],

  /**
   * The standard names of all that a text could mean, such as `C9xP4` and `P9xC4` for "9 by 4
   * cylinder". There are none if it names no graph.
   * @param {string} text
   */
  read(text) {
    const spaced = text.normalize("NFKC").toLowerCase().replace(/(?<=\d)\s+(?=\d)/g, "x");
    const plain = Shape.NAMES.reduce((name, [from, to]) => name.replace(from, to), spaced.replace(/[\s_${}()-]/g, ""));
    const [, suits] = Shape.FAMILIES.find(([word]) => plain.match(word)) ?? [];
    const bare = Shape.FAMILIES.reduce((name, [word]) => name.replace(word, ""), plain);
    const factors = bare.replace(/(?<=\d)(?=[pckq])/g, "x").split("x");
    if (factors.length > 6 || !factors.every((factor) => /^([pcq]?\d{1,5}|k\d{1,5}(,\d{1,5})*|petersen)$/.test(factor))) return [];
    const choices = factors.map((factor) => (/^\d/.test(factor) ? [`C${factor}`, `P${factor}`] : [factor.replace(/^.(?=\d)/, (letter) => letter.toUpperCase())]));
    const names = choices.reduce((starts, ends) => starts.flatMap((start) => ends.map((end) => `${start}x${end}`)));
    const isGraph = (/** @type {string} */ name) => !/(C[012]|[PKQ]0)(?!\d)/.test(name) && Shape.key(name) !== "";
    return names.filter((name) => isGraph(name) && (!suits || suits(name.replace(/[^PC]/g, ""))));
  },

  /**
   * What the standard names of one graph have in common, such as `Q3`, `C4xP2` and `P2xP2xP2`.
   * @param {string} name
   */
  key(name) {
    /** @type {Record<string, string[]>} */
    const same = { P1: [], K1: [], K2: ["P2"], "K1,1": ["P2"], "K1,2": ["P3"], K3: ["C3"], C4: ["P2", "P2"], "K2,2": ["P2", "P2"] };
    const parts = (/** @type {string} */ factor) => {
      if (/^Q\d\d?$/.test(factor)) return Array(Number(factor.slice(1))).fill("P2");
      const sorted = factor.replace(/(?<=^K).*/, (sizes) => sizes.split(",").sort().join(","));
      return Object.hasOwn(same, sorted) ? same[sorted] : [sorted];
    };
    return name.split("x").flatMap(parts).sort().join("x");
  },

  /**
   * Whether a product of paths and cycles has a number of edges that divides its pairs of vertices.
   * Any other graph passes.
   * @param {string} name
   */
  isDivisible(name) {
    if (!/^([PC]\d+x?)+$/.test(name)) return true;
    const factors = name.split("x").map((factor) => ({ size: BigInt(factor.slice(1)), isPath: factor[0] === "P" }));
    const order = factors.reduce((product, { size }) => product * size, 1n);
    const edges = factors.reduce((sum, { size, isPath }) => sum + order - (isPath ? order / size : 0n), 0n);
    return ((order * (order - 1n)) / 2n) % edges === 0n;
  },
};
