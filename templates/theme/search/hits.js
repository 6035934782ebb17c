// Answers a query: fetches the parts of the index that it needs, and quotes the best sections.
// `src/publish/site/search/mod.rs` describes the files.
"use strict";

/**
 * @typedef {{href: string, title: string, heading: string, quote: [string, boolean][]}} Hit Each piece of the quote is marked or not.
 * @typedef {{hits: Hit[], total: number, isComplete: boolean, more?: () => Promise<Answer>}} Answer
 */

/* global Lists, Search, Words */
/* exported Hits */
const Hits = (() => {
  /** In thousands of bytes. With the scripts and the contents, a first answer stays under 300. */
  const BUDGET = 262;
  const [FEWEST, MOST] = [2, 12];
  /** How many characters are quoted before the place, and in all. */
  const [BEFORE, LENGTH] = [50, 170];

  /** @type {Promise<Index> | undefined} */
  let opened;
  /** Gets past a cache that holds the contents of an earlier build. */
  let suffix = "";

  /** @returns {Promise<Index>} */
  const open = async () => {
    const { stamp, data } = await Search.load(`search-index.js${suffix}`);
    const file = async (/** @type {string} */ name) => {
      const part = await Search.load(`search-index/${name}.js?${stamp}`);
      if (part.stamp !== stamp) throw new Error("The site has changed. Try again.");
      return part.data;
    };
    return { contents: data, file };
  };

  /**
   * Some text round a place. It is cut only at spaces, so that no number loses a digit.
   * @param {string} text Its lines end in tabs.
   * @param {Word[]} marked
   */
  const quote = (text, marked) => {
    const at = marked[0]?.start ?? 0;
    // Chinese has no spaces, and may be cut before any character.
    const gap = (/** @type {number} */ from) => from + (text.slice(from) + " ").search(/[ \t\n\p{sc=Han}]/u);
    const line = text.lastIndexOf("\t", at) + 1;
    const before = at - line <= BEFORE ? line : gap(at - BEFORE);
    const start = before <= at ? before : Math.max(line, text.lastIndexOf(" ", at) + 1);
    const end = gap(Math.min(text.length, Math.max(start + LENGTH, marked[0]?.end ?? 0)));
    const plain = (/** @type {number} */ from, /** @type {number} */ to) => text.slice(from, to).replace(/(?<=[.:;?!])\t+/g, " ").replace(/\t+/g, " … ");
    /** @type {[string, boolean][]} */
    const pieces = [[start > line ? "… " : "", false]];
    let done = start;
    for (const word of marked.filter((word) => word.end <= end)) {
      pieces.push([plain(done, word.start), false], [text.slice(word.start, word.end), true]);
      done = word.end;
    }
    pieces.push([plain(done, end) + (end < text.length ? " …" : ""), false]);
    return pieces;
  };

  /**
   * A section as a hit with its true score, now that its text is known; or none if it does not match.
   * @param {Candidate} candidate
   * @param {string[][]} records Those of its file.
   * @param {number} at
   * @param {string[]} terms
   * @param {boolean} mustJoin
   */
  const read = ({ score, isPhrase }, records, at, terms, mustJoin) => {
    const [id, heading, text] = records[at];
    const [address, title] = records.findLast((record, place) => place <= at && record.length > 3)?.slice(3) ?? [];
    const [above, words] = [Words.of(`${title} ${heading}`), Words.of(text)];
    if (!terms.every((term) => [...above, ...words].some((token) => Words.starts(token, term)))) return [];
    const [name, place] = [Words.best(Words.of(heading || title), terms), Words.best(words, terms)];
    const isSo = terms.length > 1 && Boolean(name?.isPhrase || place?.isPhrase);
    if (mustJoin && !isSo) return [];
    const isNamed = !place || (name?.hasAll && (name.isPhrase || !place.isPhrase));
    const url = new URL(`../${address}`, Search.folder);
    url.searchParams.set("find", terms.join(" "));
    if (!isNamed) url.searchParams.set("at", words.slice(place.at, place.at + 8).map(({ word }) => word).join(" "));
    url.hash = encodeURIComponent(id).replaceAll("%3A", ":");
    // A heading that has another directly below it is quoted by what follows that.
    const opening = text || (records[at + 1]?.length === 3 ? records[at + 1][2] : "");
    const marked = isNamed ? (place && place.marked[0].start < BEFORE ? place.marked : []) : place.marked;
    const hit = { href: url.href, title, heading, quote: quote(opening, marked) };
    return [{ hit, score: score + Lists.PHRASE * (Number(isSo) - Number(isPhrase)) }];
  };

  /**
   * @param {Index} index
   * @param {string[]} terms
   * @param {boolean} mustJoin
   */
  const answer = async (index, terms, mustJoin) => {
    const { candidates, spent, isComplete } = await Lists.rank(index, terms, mustJoin);
    const { counts, textSizes } = index.contents;
    /** @type {(from: number, spent: number) => Promise<Answer>} */
    const batch = async (from, spent) => {
      const files = new Set();
      const wanted = [];
      for (const candidate of candidates.slice(from, from + MOST)) {
        let at = candidate.section;
        const file = counts.findIndex((count) => (at -= count) < 0);
        spent += files.has(file) ? 0 : textSizes[file];
        if (spent > BUDGET && files.size >= FEWEST) break;
        files.add(file);
        wanted.push(index.file(`t${file}`).then((records) => read(candidate, records, at + counts[file], terms, mustJoin)));
      }
      const hits = (await Promise.all(wanted)).flat().sort((a, b) => b.score - a.score);
      const next = from + wanted.length;
      const more = next < candidates.length ? () => batch(next, 0) : undefined;
      return { hits: hits.map(({ hit }) => hit), total: candidates.length, isComplete, more };
    };
    return batch(0, spent);
  };

  /**
   * The first hits for a query, unless it has no word. The site may have been built again since
   * the contents were fetched, so after a failure they are fetched anew.
   * @param {string} query
   */
  const find = async (query) => {
    // 5 472 730 is one number, unless the site has no such number.
    const joined = query.replace(/(?<![\d.,])\d{1,3}( \d{3})+(?!\d)/g, (number) => number.replaceAll(" ", ""));
    const [terms, isOne] = [Words.terms(query), Words.isOne(query)];
    const attempt = async () => {
      const index = await (opened ??= open());
      if (terms.length === 0) return undefined;
      const first = await answer(index, Words.terms(joined), Words.isOne(joined));
      if (first.hits.length > 0) return first;
      // Chinese and Japanese have no spaces, so what is typed as one may be several words.
      if (isOne && /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u.test(query)) return answer(index, terms, false);
      return joined === query ? first : answer(index, terms, isOne);
    };
    return attempt().catch(() => {
      [opened, suffix] = [undefined, `?${Date.now()}`];
      return attempt();
    });
  };

  return { find };
})();
