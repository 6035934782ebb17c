// What the players share. A player takes over a still figure, and learns all that it knows from
// the JSON beside that figure. Strings reach the page as text nodes, never as markup.
"use strict";

/* exported Player */
const Player = {
  /**
   * Calls `mount` for each figure that names this player, with the figure's stage and data.
   * @template Data
   * @param {string} name
   * @param {(stage: HTMLElement, data: Data) => void} mount
   */
  each(name, mount) {
    for (const figure of document.querySelectorAll(`[data-player="${name}"]`)) {
      const stage = figure.querySelector(".stage");
      const json = figure.querySelector('script[type="application/json"]')?.textContent;
      if (stage instanceof HTMLElement && json) mount(stage, JSON.parse(json));
    }
  },

  /**
   * @template {keyof HTMLElementTagNameMap} Tag
   * @param {Tag} tag
   * @param {Record<string, string>} attributes
   * @param {(Node | string)[]} children
   */
  element(tag, attributes, ...children) {
    const element = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
    element.append(...children);
    return element;
  },

  /**
   * A button that does nothing while {@link Player.enable} has it switched off.
   * @param {string} label
   * @param {() => void} act
   */
  button(label, act) {
    const button = Player.element("button", { type: "button" }, label);
    button.addEventListener("click", () => {
      if (button.getAttribute("aria-disabled") !== "true") act();
    });
    return button;
  },

  /**
   * A link that a click copies, and does not follow.
   * @param {string} label
   * @param {HTMLElement} status Where it says so.
   */
  copyLink(label, status) {
    const link = Player.element("a", {}, label);
    link.addEventListener("click", async (event) => {
      if (event.ctrlKey || event.metaKey || event.shiftKey || !link.href) return;
      event.preventDefault();
      // A page that is served without TLS has no clipboard, and a browser may refuse it.
      const isCopied = await navigator.clipboard?.writeText(link.href).then(() => true, () => false);
      status.textContent = isCopied ? "The link is copied." : "Copy the page's address: it leads here.";
    });
    return link;
  },

  /**
   * A button that shows a symbol from players.css in place of its label.
   * @param {string} icon
   * @param {string} label
   * @param {() => void} act
   */
  iconButton(icon, label, act) {
    const button = Player.button("", act);
    Player.setIcon(button, icon, label);
    return button;
  },

  /**
   * @param {HTMLElement} button
   * @param {string} icon
   * @param {string} label
   */
  setIcon(button, icon, label) {
    button.dataset.icon = icon;
    button.title = label;
    button.setAttribute("aria-label", label);
  },

  /**
   * The `disabled` attribute would throw the keyboard's focus away.
   * @param {Element} control
   * @param {boolean} enabled
   */
  enable(control, enabled) {
    control.setAttribute("aria-disabled", String(!enabled));
  },

  /** A line of text that a screen reader speaks whenever it changes. */
  status() {
    return Player.element("p", { class: "player-status", role: "status" });
  },

  /**
   * The step that the address names, counting from 0 where it counts from 1, if there is such a step.
   * @param {string | undefined} value
   * @param {number} last
   */
  stepOf(value, last) {
    const step = Number(value) - 1;
    return Number.isInteger(step) && step >= 0 && step <= last ? step : undefined;
  },

  /**
   * @param {number} number
   * @param {string} noun
   */
  count(number, noun) {
    return `${number} ${noun}${number === 1 ? "" : "s"}`;
  },
};
