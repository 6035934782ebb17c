// Steps through a figure's captioned frames. A group with data-steps="A B" shows from step A up
// to, but not including, step B. With data-turn="DEGREES X Y" it swings into place about (X, Y).
"use strict";

/* global Player, State */
Player.each("steps", (stage, /** @type {{captions: string[], poster: number}} */ data) => {
  const { captions, poster } = data;
  const last = captions.length - 1;
  if (last < 1) return;

  const groups = [...stage.querySelectorAll("[data-steps]")].map((group) => {
    const [from, to] = String(group.getAttribute("data-steps")).split(" ").map(Number);
    return { group, from, to };
  });
  const motion = window.matchMedia("(prefers-reduced-motion: no-preference)");
  let step = poster;
  /** The timer of the next frame, or 0 when paused. */
  let timer = 0;

  const back = Player.iconButton("back", "Previous step", () => jump(step - 1));
  const play = Player.iconButton("play", "Play", () => (timer ? pause() : start()));
  const next = Player.iconButton("next", "Next step", () => jump(step + 1));
  const slider = Player.element("input", { type: "range", max: `${last}`, autocomplete: "off", "aria-label": "Step" });
  const place = Player.element("span", { class: "player-count", "aria-hidden": "true" });
  const status = Player.status();
  slider.addEventListener("input", () => jump(slider.valueAsNumber));

  // The longest caption holds the space open, so that the page below does not jump.
  const longest = captions.reduce((a, b) => (b.length > a.length ? b : a));
  const spacer = Player.element("p", { class: "player-spacer" }, longest);
  const bar = Player.element("div", { class: "player-bar" }, back, play, next, slider, place);
  const caption = Player.element("div", { class: "player-caption" }, status, spacer);
  show(poster);
  stage.after(Player.element("div", { class: "player" }, bar, caption));
  const state = State.slot("step", stage, (value) => {
    pause();
    show(Player.stepOf(value, last) ?? poster);
  });

  /** @param {number} wanted */
  function show(wanted) {
    const way = wanted - step;
    step = wanted;
    for (const { group, from, to } of groups) {
      const shown = from <= step && step < to;
      if (shown) group.removeAttribute("display");
      else group.setAttribute("display", "none");
      if (shown && Math.abs(way) === 1 && motion.matches) swing(group, way);
    }
    slider.value = `${step}`;
    slider.style.setProperty("--share", `${step / last}`);
    slider.setAttribute("aria-valuetext", `${step + 1} of ${last + 1}`);
    place.textContent = `${step + 1} / ${last + 1}`;
    status.textContent = captions[step];
    Player.enable(back, step > 0);
    Player.enable(next, step < last);
  }

  /**
   * @param {Element} group
   * @param {number} way 1 if the step before was shown, -1 if the step after was.
   */
  function swing(group, way) {
    const [degrees, x, y] = group.getAttribute("data-turn")?.split(" ").map(Number) ?? [];
    if (!degrees) return;
    const at = (/** @type {number} */ angle) => {
      return { rotate: `${angle}deg`, transformOrigin: `${x}px ${y}px` };
    };
    group.animate([at(-way * degrees), at(0)], { duration: 600, easing: "ease-in-out" });
  }

  /** @param {number} wanted */
  function jump(wanted) {
    pause();
    go(wanted);
  }

  /** @param {number} wanted */
  function go(wanted) {
    show(wanted);
    state.set(step === poster ? undefined : `${step + 1}`);
  }

  function start() {
    Player.setIcon(play, "pause", "Pause");
    advance(step === last ? 0 : step + 1);
  }

  /**
   * Shows a step for about as long as its caption takes to read, then the next.
   * @param {number} wanted
   */
  function advance(wanted) {
    go(wanted);
    if (step === last) pause();
    else timer = window.setTimeout(() => advance(step + 1), 500 + 22 * captions[step].length);
  }

  function pause() {
    window.clearTimeout(timer);
    timer = 0;
    Player.setIcon(play, "play", "Play");
  }
});
