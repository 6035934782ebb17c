// Gives each block of code a button that copies the lines on show.
"use strict";
{
  const SHOWN_MS = 1500;
  /** @type {Record<string, string>} The build puts them at the top of this file. */
  const words = Reflect.get(document.currentScript ?? {}, "words");

  /** @param {Element} code */
  const linesOnShow = (code) => {
    /** @type {(node: Node) => string} */
    const read = (node) => {
      if (!(node instanceof HTMLElement)) return node.textContent ?? "";
      return node.checkVisibility() && !node.matches(".annotation") ? [...node.childNodes].map(read).join("") : "";
    };
    return read(code);
  };

  /**
   * Of a terminal session, only the commands are copied, without their prompts.
   * @param {Element} code
   */
  const textToCopy = (code) => {
    const text = linesOnShow(code).replace(/\n$/, "");
    const commands = code.matches(".language-console") ? text.match(/(?<=^\$ )(.*\\\n)*.*/gm) : null;
    return commands?.join("\n") ?? text;
  };

  // A page that is served without TLS has no clipboard.
  for (const code of navigator.clipboard ? document.querySelectorAll("main pre > code") : []) {
    const block = /** @type {HTMLElement} */ (code.parentElement);
    let frame = block.parentElement;
    if (!frame?.classList.contains("listing")) {
      frame = Object.assign(document.createElement("div"), { className: "listing" });
      block.replaceWith(frame);
      frame.append(block);
    }
    const button = Object.assign(document.createElement("button"), { type: "button", className: "copy", textContent: words.copy });
    button.ariaLive = "polite";
    button.addEventListener("click", async () => {
      const copied = navigator.clipboard.writeText(textToCopy(code));
      button.textContent = await copied.then(() => words.copied, () => words.copy_failed);
      setTimeout(() => (button.textContent = words.copy), SHOWN_MS);
    });
    frame.append(button);
  }
}
