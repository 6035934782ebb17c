// Reads a reader's own words for the scrambler, however they are separated.
"use strict";

/* global Player */
/* exported OwnWords */
const OwnWords = {
  /** The most characters that stay legible in a tile on a phone. */
  LONGEST: 40,

  MARKS: /[,;|\t，、；]/,

  /**
   * The parts of a line between separators. Quotation marks keep a phrase whole.
   * @param {string} line
   * @param {RegExp} separator One character.
   */
  split(line, separator) {
    return line.match(new RegExp(`(?:(?<![\\p{L}\\p{N}])["“][^"“”]+["”]|(?!${separator.source}).)+`, "gu")) ?? [];
  },

  /**
   * The names in a text. Commas and line ends separate them, unless only another reading gives
   * the wanted number.
   * @param {string} text
   * @param {number} wanted
   */
  read(text, wanted) {
    const { MARKS, split } = OwnWords;
    const tidy = (/** @type {string[]} */ parts) => {
      return parts.map((part) => part.trim().replace(/^["“]([^"“”]*)["”]$/, "$1").replace(/\s+/g, " ").trim()).filter(Boolean);
    };
    const single = (/** @type {string} */ part) => split(part, /\s/);
    const lines = text.split(/[\r\n]+/).map((line) => line.replace(/^\s*(\d+[.)]|[-*•])\s+/, "")).filter((line) => line.trim());
    const phrases = lines.flatMap((line) => split(line, MARKS));
    const byLine = lines.flatMap((line) => (MARKS.test(line) ? split(line, MARKS) : single(line)));
    const [marked, whole, mixed, spaced] = [phrases, lines, byLine, phrases.flatMap(single)].map(tidy);
    // A short list of names is not filled up by cutting them: only a row of four words or more is cut.
    const hasRows = marked.length <= wanted - 3 && phrases.some((phrase) => single(phrase).length >= 4);
    const exact = [marked, whole, ...(hasRows ? [mixed, spaced] : [])].find((names) => names.length === wanted);
    if (exact) return exact;
    const isSurnameFirst = marked.length > wanted && lines.every((line) => tidy(split(line, MARKS)).length === 2);
    if (isSurnameFirst) return whole;
    return spaced.length > 3 * marked.length || marked.length === 1 ? spaced : marked;
  },

  /**
   * A text that reads as these names.
   * @param {string[]} names
   */
  write(names) {
    return names.map((name) => (OwnWords.MARKS.test(name) ? `"${name}"` : name)).join(", ");
  },

  /**
   * What is wrong with the names, or an empty string.
   * @param {string[]} names
   * @param {number} wanted
   */
  error(names, wanted) {
    const quoted = (/** @type {string} */ name) => `“${[...name].length > 20 ? `${[...name].slice(0, 20).join("")}…` : name}”`;
    if (names.length !== wanted) {
      const phrase = names.length < wanted && names.find((name) => name.includes(" "));
      const counting = phrase ? `, with ${quoted(phrase)} as one` : "";
      return `That is ${Player.count(names.length, "word")}${counting}; the grid takes ${wanted}.`;
    }
    const long = names.find((name) => [...name].length > OwnWords.LONGEST);
    if (long) return `${quoted(long)} is longer than ${OwnWords.LONGEST} letters.`;
    const folded = names.map((name) => name.normalize().toUpperCase());
    const repeated = names.find((_, at) => folded.indexOf(folded[at]) < at);
    return repeated ? `${quoted(repeated)} is there twice.` : "";
  },
};
