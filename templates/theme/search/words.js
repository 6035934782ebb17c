// The words of a text, and the place in it that answers a query best. The rules for words are those
// of `src/publish/site/search/words.rs`, which explains them.
"use strict";

/** @typedef {{word: string, start: number, end: number, isFirst: boolean, tails: string[]}} Word It may be first in its line or cell. A tail starts at a capital within it. */

/* exported Words */
const Words = (() => {
  const RAISED = "[²³¹⁰ⁱ⁴-⁹ⁿʰ-ʸˡ-ˣᴬ-ᵡᶛ-ᶿ]";
  const ALONE = "[ぁ-ゖァ-ヺｦ-ｯｱ-ﾝ㐀-䶿一-鿿]";
  const LETTER = String.raw`(?!${RAISED}|${ALONE}|(?<=\d)[xX])[\p{Alpha}\p{N}\p{M}]`;
  const JOINT = String.raw`(?<=\d)[,\u00a0\u2009\u202f](?=\d{3}(?!\d))|(?<=[a-zA-Z])['’](?=s(?![\p{Alpha}\p{N}]))|_\{?(?=\d)`;
  const WORD = new RegExp(`${ALONE}|${RAISED}+|${LETTER}(?:${LETTER}|${JOINT})*`, "gu");
  const HUMP = /(?<=[a-z])[A-Z]|(?<=[A-Z])[A-Z](?=[a-z]{2})/g;
  /** Words are together if they are among so many. */
  const NEAR = 24;

  /** @param {string} text */
  const fold = (text) => text.normalize("NFKD").toLowerCase().replace(/[^\p{Alpha}\p{N}]|\p{M}/gu, "").replaceAll("ς", "σ");

  /**
   * @param {string} text
   * @returns {Word[]}
   */
  const of = (text) =>
    [...text.matchAll(WORD)]
      .map(({ 0: typed, index }, at, all) => {
        const isFirst = /\t| \| /.test(text.slice(all[at - 1]?.index, index));
        const tails = [...typed.matchAll(HUMP)].map((hump) => fold(typed.slice(hump.index)));
        return { word: fold(typed), start: index, end: index + typed.length, isFirst, tails };
      })
      .filter(({ word }) => word !== "" && word !== "x");

  /** @type {(own: Word, term: string) => boolean} */
  const starts = ({ word, tails }, term) => word.startsWith(term) || tails.some((tail) => tail.startsWith(term));

  /**
   * How well the words from `at` on answer. A phrase is best, and a whole word beats a start.
   * @param {Word[]} words
   * @param {string[]} terms
   * @param {number} at
   */
  const judge = (words, terms, at) => {
    const near = words.slice(at, at + NEAR);
    const isPhrase = terms.every((term, place) => {
      const token = near[place];
      return token && !(place > 0 && token.isFirst) && (place + 1 < terms.length ? token.word === term : token.word.startsWith(term));
    });
    const within = isPhrase ? near.slice(0, terms.length) : near;
    const whole = terms.filter((term) => within.some(({ word }) => word === term));
    const marked = within.filter((token) => terms.some((term) => (whole.includes(term) && !isPhrase ? token.word === term : starts(token, term))));
    const found = terms.filter((term) => marked.some((token) => starts(token, term))).length;
    return { at, marked, isPhrase, hasAll: found === terms.length, quality: 100 * Number(isPhrase) + 2 * found + whole.length };
  };

  /**
   * The first of the best places, unless no term is there.
   * @param {Word[]} words
   * @param {string[]} terms
   * @param {(at: number) => number} [bonus]
   */
  const best = (words, terms, bonus = () => 0) => {
    let most = 0;
    let found;
    for (const [at, token] of words.entries()) {
      if (!terms.some((term) => starts(token, term))) continue;
      const place = judge(words, terms, at);
      const quality = place.quality + bonus(at);
      if (quality > most) [found, most] = [place, quality];
    }
    return found;
  };

  /** @param {string} query */
  const terms = (query) => of(query).slice(0, 16).map(({ word }) => word);

  /**
   * Whether a query is one thing in several words, as `7x7`, `6.67` and `max_iterations` are. It is
   * not yet if its last word may be only a start that is too short to look up.
   * @param {string} query
   */
  const isOne = (query) => of(query).length > 1 && !/\s|[^\p{L}\d][a-z]{1,2}$/iu.test(query.trim());

  return { of, starts, best, terms, isOne };
})();
