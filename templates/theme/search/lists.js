// Ranks the sections of the site for a query, from the lists of its words alone.
// `src/publish/site/search/lists.rs` describes the lists, and has the same constants.
"use strict";

/**
 * @typedef {object} Contents The index's table of contents. Sizes are in thousands of bytes.
 * @property {number[]} counts How many sections each file of text has.
 * @property {number[]} textSizes
 * @property {string[]} keys The first key in each file of words.
 * @property {number[]} wordSizes
 * @property {string[]} common The words whose lists are split.
 * @property {number} results The first section that is a result's.
 * @typedef {{contents: Contents, file: (name: string) => Promise<any>}} Index
 * @typedef {{section: number, score: number, isPhrase: boolean}} Candidate
 */

/* exported Lists */
const Lists = (() => {
  /** The marks as a list has them. The sets of a common word are told apart by longer hashes. */
  const LONG_HASHES = 444;
  const [LAST_WORD, ABOVE, HEADING, TITLE, LONG_NAME] = [74, 75, 76, 83, 7];
  const [DIGITS, LAST_DIGITS] = [91, 64];
  /** How much may be fetched: for the words as typed, and for their further endings. */
  const [MOST, MOST_FOR_ENDINGS] = [132, 70];
  /** What a word counts for if the term is only its start. */
  const PARTLY = 0.6;
  const PHRASE = 70;

  /** @param {string} word */
  const hash = (word) => [...word].slice(0, 3).reduce((sum, letter) => (sum * 257 + (letter.codePointAt(0) ?? 0)) % 65521, 0) % LONG_HASHES;

  const padded = (/** @type {number} */ hash) => String(hash).padStart(3, "0");

  /**
   * The key of the list that tells where one term is followed by the next.
   * @param {string[]} common
   * @param {string[]} terms
   * @param {number} at
   */
  const pairKey = (common, terms, at) => (common.includes(terms[at]) ? `${terms[at]} ${padded(hash(terms[at + 1]))}` : terms[at]);

  /**
   * Visits each section of a list or, if it is given the one `mark` of them all, of a set.
   * @param {string} text
   * @param {number | undefined} mark
   * @param {(section: number, mark: number) => void} visit
   */
  const decode = (text, mark, visit) => {
    const digit = (/** @type {number} */ at) => text.charCodeAt(at) - (text[at] > "\\" ? 36 : 35);
    if (text[0] === " ") {
      for (let bit = 0; bit < 6 * (text.length - 1); bit++) {
        if ((digit(1 + Math.floor(bit / 6)) >> bit % 6) & 1) visit(bit, mark ?? 0);
      }
      return;
    }
    for (let at = 0, section = 0, place = 1; at < text.length; at++) {
      section += digit(at) * place;
      place = digit(at) < LAST_DIGITS ? 1 : place * (DIGITS - LAST_DIGITS);
      if (place === 1) visit(section, mark ?? digit(++at));
    }
  };

  /**
   * The files to fetch, the most telling first. A long query on a large site does without some.
   * @param {Contents} contents
   * @param {string[]} terms
   */
  const plan = ({ keys, wordSizes, common }, terms) => {
    const fileOf = (/** @type {string} */ key) => Math.max(0, keys.findLastIndex((first) => first <= key));
    const files = new Set();
    let spent = 0;
    /** @type {(file: number, most: number) => boolean} */
    const take = (file, most) => {
      if (!files.has(file) && (files.size === 0 || spent + wordSizes[file] <= most)) {
        files.add(file);
        spent += wordSizes[file];
      }
      return files.has(file);
    };
    const rare = terms.filter((term) => !common.includes(term)).sort((a, b) => b.length - a.length);
    const pairs = terms.slice(1).map((_, at) => pairKey(common, terms, at));
    for (const key of [rare[0] ?? terms[0], ...rare, ...pairs, ...terms]) take(fileOf(key), MOST);
    for (const term of rare.filter((term) => files.has(fileOf(term)))) {
      let most = term === terms.at(-1) ? MOST : MOST_FOR_ENDINGS;
      for (let file = fileOf(term) + 1; keys[file]?.startsWith(term) && take(file, most); file++) most = MOST_FOR_ENDINGS;
    }
    return { files: [...files], spent, isKnown: (/** @type {string} */ key) => files.has(fileOf(key)) };
  };

  /**
   * How a term is used in each section that has it, and the sections in which `next` may follow it.
   * @param {[string, string | string[]][]} lists
   * @param {string} term
   * @param {number} next A hash, or -1.
   */
  const usesOf = (lists, term, next) => {
    /** @type {Map<number, {own: number, count: number, above: number, heading: number, title: number, length: number}>} */
    const uses = new Map();
    const followed = new Set();
    for (const [key, list] of lists.filter(([key]) => key.startsWith(term))) {
      const weight = key === term ? 1 : PARTLY;
      /** @type {(section: number, mark: number) => void} */
      const add = (section, mark) => {
        const use = uses.get(section) ?? { own: 0, count: 0, above: 0, heading: 0, title: 0, length: LONG_NAME };
        const field = mark >= TITLE ? "title" : mark >= HEADING ? "heading" : mark === ABOVE ? "above" : "own";
        use[field] = Math.max(use[field], weight);
        if (field === "own") use.count += weight;
        if (mark >= HEADING) use.length = Math.min(use.length, 1 + ((mark - HEADING) % LONG_NAME));
        if (mark === next % LAST_WORD && key === term) followed.add(section);
        uses.set(section, use);
      };
      if (Array.isArray(list)) [LAST_WORD, ABOVE, TITLE - 1, TITLE + LONG_NAME - 1].forEach((mark, at) => decode(list[at], mark, add));
      else if (key === `${term} ${padded(next)}`) decode(list, 0, (section) => followed.add(section));
      else if (!key.includes(" ")) decode(list, undefined, add);
    }
    return { uses, followed };
  };

  /**
   * The sections that have a word starting with each term, or whose page's title has. Titles count
   * most, then phrases and headings. Unless it `isComplete`, some may turn out not to match.
   * @param {Index} index
   * @param {string[]} terms
   * @param {boolean} mustJoin Whether only the phrase will do.
   */
  const rank = async ({ contents, file }, terms, mustJoin) => {
    const { files, spent, isKnown } = plan(contents, terms);
    const lists = (await Promise.all(files.map((at) => file(`w${at}`)))).flatMap((part) => Object.entries(part));
    const all = terms.map((term, at) => usesOf(lists, term, at + 1 < terms.length ? hash(terms[at + 1]) : -1));
    const known = all.filter((_, at) => isKnown(terms[at])).map(({ uses }) => uses);
    const pairs = all.slice(0, -1).filter((_, at) => isKnown(pairKey(contents.common, terms, at)));
    const isComplete = known.length === terms.length;
    // One word of a name must not pass for two of the query.
    const isNameSure = isComplete && new Set(terms).size === terms.length;
    /** @type {Candidate[]} */
    const candidates = [];
    for (const section of known[0].keys()) {
      const uses = known.flatMap((list) => list.get(section) ?? []);
      if (uses.length < known.length || !uses.some((use) => use.own)) continue;
      const least = (/** @type {(use: typeof uses[0]) => number} */ of) => Math.min(...uses.map(of));
      const mean = (/** @type {(use: typeof uses[0]) => number} */ of) => uses.reduce((sum, use) => sum + of(use), 0) / uses.length;
      const joined = pairs.filter(({ followed }) => followed.has(section)).length / (pairs.length || 1);
      if (mustJoin && pairs.length > 0 && joined < 1) continue;
      const named = Math.max(140 * least((use) => use.title), 45 * least((use) => use.heading));
      const name = named * (1 + 0.3 * Math.min(1, terms.length / least((use) => use.length)));
      const score =
        (isNameSure || joined === 1 ? name : 0) +
        (joined === 1 ? PHRASE : 0) +
        15 * joined +
        20 * mean((use) => Math.max(use.title, use.heading, use.above * PARTLY)) +
        25 * mean((use) => Math.max(use.own, use.above)) +
        3 * mean((use) => Math.log1p(use.count)) -
        (section >= contents.results ? 180 : 0);
      candidates.push({ section, score, isPhrase: joined === 1 });
    }
    return { candidates: candidates.sort((a, b) => b.score - a.score || a.section - b.section), spent, isComplete: isComplete && !mustJoin };
  };

  return { rank, PHRASE };
})();
