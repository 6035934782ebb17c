// Where a reader types words for the scrambler, and takes them away as a link, a print or a file.
// The page's address holds the list as it was typed. While that has an error, nothing is offered.
"use strict";

/* global Player, OwnWords, ownSheet, State */
/* exported ownEditor */

/**
 * @param {Scrambler} data
 * @param {HTMLElement} bar The player's buttons.
 * @param {(names: string[]) => void} rename
 */
function ownEditor({ words, side, runs }, bar, rename) {
  const { element } = Player;
  const field = element("textarea", { rows: "4", spellcheck: "false", autocapitalize: "none", autocomplete: "off" }, OwnWords.write(words));
  const label = element("label", {}, `${words.length} words or phrases, with commas or new lines between them`, field);
  const advice = Player.status();
  const link = Player.copyLink("Copy link", advice);
  const print = Player.button("Print", () => window.print());
  const download = element("a", { download: "grids.svg" }, "Download");
  const sheet = element("div", { class: "scrambler-sheet" });
  const actions = element("div", { class: "player-bar" }, link, print, download);
  const editor = element("div", { class: "scrambler-editor", hidden: "" }, label, advice, actions, sheet);
  const edit = Player.button("Your words", () => {
    unfold(edit.ariaExpanded === "false");
    field.focus();
    field.select();
  });
  edit.ariaExpanded = "false";
  bar.append(edit);
  bar.parentElement?.append(editor);

  /** @type {string[] | undefined} The words that are offered, unless the list has an error. */
  let offered = words;
  const state = State.slot("words", bar, (value, isLink) => {
    const names = value?.split(",").map((part) => State.decode(part).replace(/[\s\p{Cc}]+/gu, " ").trim()).filter(Boolean) ?? words;
    field.value = OwnWords.write(names);
    rename(words);
    const error = take(names);
    if (error) advice.textContent = isLink ? `The link is damaged. ${error}` : error;
    else advice.textContent = isLink && value ? "These are the words in the link." : "";
    unfold(value !== undefined);
  });
  field.addEventListener("input", () => {
    const names = OwnWords.read(field.value, words.length);
    advice.textContent = take(names) || "Your words are in the grid.";
    state.set(encoded(names));
    offer();
  });

  /** @param {string[]} names */
  function encoded(names) {
    return names.map(State.encode).join(",");
  }

  /** @param {boolean} open */
  function unfold(open) {
    editor.hidden = !open;
    edit.ariaExpanded = String(open);
    offer();
  }

  /**
   * Puts the names in the grid, or says what is wrong with them.
   * @param {string[]} names
   */
  function take(names) {
    const error = OwnWords.error(names, words.length);
    offered = error ? undefined : names;
    if (!error) rename(names);
    return error;
  }

  function offer() {
    for (const action of [link, print, download]) Player.enable(action, offered !== undefined);
    if (!offered) {
      for (const anchor of [link, download]) anchor.removeAttribute("href");
      return sheet.replaceChildren();
    }
    link.href = `#${state.key}=${encoded(offered)}`;
    const picture = ownSheet(offered, runs[0].grids, side);
    sheet.replaceChildren(picture);
    download.href = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(new XMLSerializer().serializeToString(picture))}`;
  }
}
