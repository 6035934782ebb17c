// Sets a word or phrase as large as a box allows, by measuring it.
"use strict";

/* exported Fit */
const Fit = {
  FAMILY: "Helvetica, Arial, 'Liberation Sans', sans-serif",
  LEADING: 1.1,
  ruler: /** @type {CanvasRenderingContext2D} */ (document.createElement("canvas").getContext("2d")),

  /**
   * The width of a line in bold capitals, in ems.
   * @param {string} line
   */
  ems(line) {
    Fit.ruler.font = `bold 100px ${Fit.FAMILY}`;
    return Fit.ruler.measureText(line.trim().toUpperCase()).width / 100;
  },

  /**
   * Fills lines with pieces, none of which is cut.
   * @param {string[]} pieces
   * @param {number} ems
   */
  lines(pieces, ems) {
    const [first = "", ...rest] = pieces;
    const lines = [first];
    for (const piece of rest) {
      if (Fit.ems(lines[lines.length - 1] + piece) > ems) lines.push(piece);
      else lines[lines.length - 1] += piece;
    }
    return lines;
  },

  /**
   * A word in the fewest even pieces that fit. A cut between two letters with case gets a hyphen.
   * @param {string} word
   * @param {number} ems
   */
  cut(word, ems) {
    const letters = [...new Intl.Segmenter().segment(word)].map(({ segment }) => segment);
    for (let count = 1; count < letters.length; count++) {
      const start = (/** @type {number} */ piece) => Math.round((piece * letters.length) / count);
      const pieces = Array.from({ length: count }, (_, at) => {
        const isInWord = /^\p{LC}\p{M}*\p{LC}/u.test(letters.slice(start(at + 1) - 1, start(at + 1) + 1).join(""));
        return letters.slice(start(at), start(at + 1)).join("") + (isInWord ? "-" : "");
      });
      if (pieces.every((piece) => Fit.ems(piece) <= ems)) return pieces;
    }
    return letters;
  },

  /**
   * The lines of a text, and their size. A word that would be smaller than `least` is first
   * narrowed, if the caller can `squeeze` a line to that share of its width, and only then cut.
   * @param {string} text
   * @param {{width: number, height: number, least: number, most: number, squeeze?: number}} box
   */
  into(text, { width, height, least, most, squeeze = 1 }) {
    const words = text.split(/(?<=[ /\-\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])(?!\p{M})/u);
    /** @type {(size: number, room: number, pieces: string[]) => string[] | undefined} */
    const fitted = (size, room, pieces) => {
      const lines = Fit.lines(pieces, room / size);
      const fits = lines.every((line) => Fit.ems(line) * size <= room);
      return fits && lines.length * size * Fit.LEADING <= height ? lines : undefined;
    };
    for (let size = most; size >= 1; size -= 0.5) {
      const room = size > least ? width : width / squeeze;
      const lines = fitted(size, room, size > least ? words : words.flatMap((word) => Fit.cut(word, room / size)));
      if (lines) return { lines, size };
    }
    return { lines: [text], size: least };
  },
};
