// Runs two ways of scrambling a grid of words side by side. The still figure gives way to one that
// fits any width.
"use strict";

/* global Player, racePanel, ownEditor, State */
Player.each("scrambler", (stage, /** @type {Scrambler} */ data) => {
  const { element } = Player;
  const { side, edges, pairs, runs } = data;
  const [done, end] = runs.map((run) => run.grids.length - 1);
  const HURRY = 220;
  let step = 0;
  let timer = 0;

  const panels = runs.map((run) => racePanel(data, run));
  const board = element("div", { class: "scrambler" }, ...panels.map(({ root }) => root));
  board.style.setProperty("--side", `${side}`);
  board.style.setProperty("--across", `${edges.length}`);
  stage.replaceChildren(board);

  const status = Player.status();
  const back = Player.iconButton("back", "Previous scramble", () => jump(step - 1));
  const forward = Player.button("", advance);
  forward.className = "player-main";
  const bar = element("div", { class: "player-bar" }, back, forward);
  stage.after(element("div", { class: "player scrambler-player" }, bar, status));
  rename(data.words);
  show(0);
  ownEditor(data, bar, rename);
  const state = State.slot("grid", stage, (value) => {
    pause();
    show(Player.stepOf(value, end) ?? 0);
  });

  /** @param {string[]} names */
  function rename(names) {
    for (const panel of panels) panel.rename(names);
  }

  function tell() {
    const [designed, random] = panels.map(({ metBy }) => metBy(step) - metBy(step - 1));
    const missing = Player.count(pairs.length - panels[1].metBy(step), "pair");
    if (step === 0) return `Each dot is a pair of words. A grid makes ${designed} pairs neighbours.`;
    if (step < done) return `The design brings ${designed} new pairs together, chance ${random}.`;
    if (step === done) return `Every pair has met exactly once. Chance still lacks ${missing}.`;
    if (step < end) return `After ${step + 1} grids, chance still lacks ${missing}.`;
    return `Chance took ${end} shuffles: ${end + 1} grids, where the design has ${done + 1}.`;
  }

  /** @param {number} wanted */
  function show(wanted) {
    step = wanted;
    for (const { turnTo } of panels) turnTo(step);
    const later = step === end ? "Start again" : timer ? "Pause" : "Let chance finish";
    forward.textContent = step < done ? "Scramble" : later;
    board.classList.toggle("hurried", timer !== 0);
    Player.enable(back, step > 0);
    status.setAttribute("aria-busy", String(timer !== 0));
    status.textContent = tell();
  }

  function pause() {
    window.clearInterval(timer);
    timer = 0;
  }

  /** @param {number} wanted */
  function go(wanted) {
    show(wanted);
    state.set(step === 0 ? undefined : `${step + 1}`);
  }

  /** @param {number} wanted */
  function jump(wanted) {
    pause();
    go(wanted);
  }

  function advance() {
    if (timer) return jump(step);
    if (step < done || step === end) return jump((step + 1) % (end + 1));
    const hurry = () => (step + 1 === end ? jump(end) : go(step + 1));
    timer = window.setInterval(hurry, HURRY);
    hurry();
  }
});
