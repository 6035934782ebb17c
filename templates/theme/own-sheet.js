// Draws all the grids of a design with a reader's own words, as a picture to print or to keep.
"use strict";

/* global Fit */
/* exported ownSheet */

/**
 * Black on white, in two columns, and of a shape that suits both A4 and letter paper.
 * @param {string[]} names
 * @param {number[][]} grids The word in each cell of each grid.
 * @param {number} side
 */
function ownSheet(names, grids, side) {
  const [MARGIN, PANEL, GUTTER, GAP, ROW, HEADING] = [16, 332, 32, 5, 58, 46];
  const [across, down] = [(PANEL + GAP) / side, ROW + GAP];
  const pitch = HEADING + side * down;
  const [width, height] = [2 * (MARGIN + PANEL) + GUTTER, 2 * MARGIN + 24 + Math.ceil(grids.length / 2) * pitch];

  /**
   * @param {string} tag
   * @param {Record<string, string | number>} attributes
   * @param {(Node | string)[]} children
   */
  const draw = (tag, attributes, ...children) => {
    const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, `${value}`);
    element.append(...children);
    return element;
  };

  const room = across - GAP - 8;
  const words = names.map((name) => Fit.into(name, { width: room, height: ROW - 6, least: 8, most: 15, squeeze: 0.55 }));
  /** @type {(word: number, cell: number) => Element} */
  const tile = (word, cell) => {
    const { lines, size } = words[word];
    const [x, y] = [(cell % side) * across, HEADING + Math.floor(cell / side) * down];
    const box = draw("rect", { x, y, width: across - GAP, height: ROW, rx: 5, fill: "none", stroke: "#000" });
    const texts = lines.map((line, at) => {
      const baseline = y + ROW / 2 + size * (0.36 + Fit.LEADING * (at - (lines.length - 1) / 2));
      // The length is given so that the line fits in whatever font its viewer has.
      return draw("text", { x: x + (across - GAP) / 2, y: baseline, textLength: Math.min(room, size * Fit.ems(line)), lengthAdjust: "spacingAndGlyphs" }, line.trim().toUpperCase());
    });
    return draw("g", { "font-size": size, "font-weight": "bold", "text-anchor": "middle" }, box, ...texts);
  };
  const panels = grids.map((cells, at) => {
    const column = at === grids.length - 1 && at % 2 === 0 ? 0.5 : at % 2;
    const corner = `${MARGIN + column * (PANEL + GUTTER)} ${MARGIN + 24 + Math.floor(at / 2) * pitch}`;
    const heading = draw("text", { y: HEADING - 9, "font-size": 15 }, `Grid ${at + 1}`);
    return draw("g", { transform: `translate(${corner})` }, heading, ...cells.map(tile));
  });
  const title = `In these ${grids.length} grids, every two words are neighbours exactly once.`;
  return draw(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, width, height, "font-family": Fit.FAMILY, role: "img", "aria-label": title },
    draw("rect", { width, height, fill: "#fff" }),
    draw("text", { x: width / 2, y: MARGIN + 18, "font-size": 18, "text-anchor": "middle" }, title),
    ...panels,
  );
}
