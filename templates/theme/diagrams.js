// Draws Mermaid's diagrams with the project's own copy of it, in the page's colours. One that cannot
// be drawn stays as its source.
"use strict";
{
  /** Below this share of its own width, a diagram scrolls. */
  const SMALLEST = 0.7;
  const blocks = [...document.querySelectorAll("pre.mermaid")].map((block) => ({ block, source: block.textContent ?? "" }));
  let count = 0;

  const library = (async () => {
    const modules = /** @type {NodeListOf<HTMLScriptElement>} */ (document.querySelectorAll("script[data-mermaid][type=module]"));
    let mermaid = Reflect.get(window, "mermaid");
    for (const script of modules) mermaid ??= (await import(script.src)).default ?? Reflect.get(window, "mermaid");
    return mermaid;
  })();

  const draw = async () => {
    const mermaid = await library;
    const chosen = document.documentElement.dataset.colours;
    const isDark = chosen ? chosen === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    mermaid?.initialize({ startOnLoad: false, theme: isDark ? "dark" : "neutral" });
    for (const { block, source } of mermaid ? blocks : []) {
      const id = `diagram-${count++}`;
      try {
        const drawn = await mermaid.render(id, source);
        const svg = new DOMParser().parseFromString(drawn.svg ?? drawn, "text/html").querySelector("svg");
        if (!svg) continue;
        svg.style.height = "auto";
        svg.style.minWidth = `${(svg.viewBox.baseVal?.width ?? 0) * SMALLEST}px`;
        block.replaceChildren(svg);
      } catch {
        // Mermaid leaves a picture of its error at the end of the page.
        document.getElementById(`d${id}`)?.remove();
      }
    }
  };

  let drawing = draw();
  addEventListener("colours", () => (drawing = drawing.then(draw)));
}
