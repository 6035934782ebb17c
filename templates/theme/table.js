// Sorts a result's table by any column, and filters the rows of a long one. Both act on all the
// rows, of which the table then shows no more than it first did.
"use strict";

/* global Rows, Shape, sortedBy, State */
{
  const LONG = 15;

  /** @param {string} text */
  const folded = (text) => text.normalize("NFKD").toLowerCase().replace(/[,\p{M}]/gu, "").replaceAll("−", "-");

  /**
   * A row matches if it has every word, or names the shape that the words spell.
   * @param {Row[]} rows
   * @param {string} query
   */
  const matching = (rows, query) => {
    if (query.trim() === "") return rows;
    // One factor, such as P4, is looked for as a word, and so within products too.
    const keys = new Set(Shape.read(query).filter((name) => name.includes("x")).map(Shape.key));
    const named = keys.size > 0 ? rows.filter(({ values }) => values.some((value) => keys.has(Shape.key(value)))) : [];
    const words = folded(query).split(/\s+/);
    /** @param {Row} row */
    const hasAll = (row) => words.every((word) => (row.text ??= folded(row.values.join(" "))).includes(word));
    return named.length > 0 ? named : rows.filter(hasAll);
  };

  /** @param {HTMLTableElement} table */
  const enhance = (table) => {
    const heads = [...(table.tHead?.lastElementChild?.querySelectorAll("th") ?? [])];
    const onPage = Rows.onPage(table);
    const input = Object.assign(document.createElement("input"), { type: "search", placeholder: "Filter", autocomplete: "off", ariaLabel: "Filter the rows" });
    const count = Object.assign(document.createElement("span"), { role: "status" });
    const total = Number(table.dataset.total ?? onPage.length);
    /** @type {Promise<Row[]> | undefined} All the rows, in the page's order. */
    let all = table.dataset.rows ? undefined : Promise.resolve(onPage);
    /** @type {Promise<Row[]> | undefined} The same, as the reader has sorted them. */
    let sorted;

    /** @param {number} found */
    const tell = (found) => {
      const rows = found === total ? `${total} rows` : `${found} of ${total} rows`;
      count.textContent = found > onPage.length ? `${rows}, of which the first ${onPage.length} are shown` : rows;
    };

    const show = async () => {
      const column = heads.findIndex((head) => head.ariaSort);
      const sign = heads[column]?.ariaSort === "ascending" ? 1 : -1;
      if (!all) count.textContent = "Loading the other rows…";
      all ??= Rows.load(table, String(table.dataset.rows));
      sorted ??= column < 0 ? all : all.then((rows) => sortedBy(rows, (row) => row.values[column], sign));
      const asked = sorted;
      const rows = await asked.catch(() => undefined);
      if (sorted !== asked) return;
      if (!rows) {
        all = sorted = undefined;
        for (const head of heads) head.ariaSort = null;
        count.textContent = "The other rows could not be loaded.";
        return;
      }
      const found = matching(rows, input.value);
      table.tBodies[0].replaceChildren(...found.slice(0, onPage.length).map((row) => row.element()));
      tell(found.length);
    };

    /**
     * @param {number} column From 1 to go up, from -1 to go down, or 0 for the page's order.
     */
    const sort = (column) => {
      const order = column > 0 ? "ascending" : "descending";
      heads.forEach((head, at) => (head.ariaSort = at + 1 === Math.abs(column) ? order : null));
      sorted = undefined;
      show();
    };
    const sorting = State.slot("sort", table, (value) => sort(Number(value ?? 0)));

    for (const [at, head] of heads.entries()) {
      const button = Object.assign(document.createElement("button"), { type: "button" });
      if (head.textContent === "") button.ariaLabel = "Sort";
      button.append(...head.childNodes);
      head.append(button);
      button.addEventListener("click", () => {
        const column = head.ariaSort === "ascending" ? -(at + 1) : at + 1;
        sorting.set(`${column}`);
        sort(column);
      });
    }
    if (total < LONG) return;
    const bar = Object.assign(document.createElement("div"), { className: "filter" });
    bar.append(input, count);
    table.parentElement?.before(bar);
    const filter = State.slot("filter", bar, (value) => {
      input.value = State.decode(value);
      show();
    });
    input.addEventListener("input", () => {
      filter.set(State.encode(input.value) || undefined);
      show();
    });
    tell(total);
  };

  for (const table of document.querySelectorAll("table")) {
    if (table.dataset.sortable !== undefined && table.rows.length >= 4) enhance(table);
  }
}
