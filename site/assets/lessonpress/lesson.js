/* Quizzes, explorers and copy buttons. A lesson can be read without any of this. */
(() => {
  "use strict";
  const message = window.lessonpressMessage;

  // Storage may be full or forbidden. Quizzes then work, but forget.
  function saved(key) {
    try {
      return (localStorage.getItem(key) ?? "").split(",");
    } catch {
      return [];
    }
  }

  function save(key, values) {
    try {
      if (values.length) localStorage.setItem(key, values.join(","));
      else localStorage.removeItem(key);
    } catch {}
  }

  function startQuiz(form) {
    const key = `lessonpress:quiz:${location.pathname.replace(/index\.html$/, "")}:${form.dataset.quiz}`;
    const actions = form.querySelector(":scope > .lp-quiz-actions");
    const [status, clear] = ["[role=status]", "[type=reset]"].map((s) => actions.querySelector(s));
    const inputs = [...form.querySelectorAll(".lp-option > label > input")];
    const isRight = (input) => "right" in input.closest(".lp-option").dataset;

    function say(verdict, words) {
      if (verdict) form.dataset.verdict = verdict;
      else delete form.dataset.verdict;
      status.textContent = words;
      clear.hidden = !verdict;
    }

    function judge() {
      const chosen = inputs.filter((input) => input.checked);
      if (!chosen.length) say("", message("script.quiz_unanswered"));
      else if (!chosen.every(isRight)) say("wrong", message("script.quiz_wrong"));
      else if (chosen.length < inputs.filter(isRight).length) say("partly", message("script.quiz_partly"));
      else say("right", message("script.quiz_right"));
      save(key, chosen.map((input) => input.value));
    }

    form.addEventListener("submit", (event) => {
      event.preventDefault();
      judge();
    });
    form.addEventListener("change", () => say("", ""));
    form.addEventListener("reset", () => {
      say("", "");
      save(key, []);
      inputs[0].focus();
    });
    actions.hidden = false;
    const earlier = saved(key);
    for (const input of inputs) input.checked = earlier.includes(input.value);
    if (inputs.some((input) => input.checked)) judge();
  }

  async function startExplorer(explorer) {
    const note = explorer.querySelector(".lp-explorer-note");
    const sliders = [...explorer.querySelectorAll("input")];
    const drawing = explorer.querySelector(".lp-drawing");
    note.hidden = true;
    let grid;
    try {
      grid = await (await fetch(explorer.dataset.frames)).json();
    } catch {
      note.textContent = message("script.sliders_failed");
      note.hidden = false;
      return;
    }

    function show() {
      let index = 0;
      sliders.forEach((slider, i) => {
        const shown = grid.inputs[i][slider.valueAsNumber];
        slider.setAttribute("aria-valuetext", shown);
        slider.nextElementSibling.textContent = shown;
        index = index * grid.inputs[i].length + slider.valueAsNumber;
      });
      const frame = grid.frames[index];
      explorer.querySelectorAll("dd").forEach((output, i) => (output.textContent = frame.outputs[i]));
      if (drawing) drawing.innerHTML = frame.drawing.map((part) => grid.parts[part]).join("");
    }

    explorer.addEventListener("input", show);
    for (const slider of sliders) slider.disabled = false;
  }

  function addCopyButton(block) {
    const button = Object.assign(document.createElement("button"), {
      type: "button",
      className: "lp-copy",
      textContent: message("script.copy"),
      ariaLive: "polite",
    });
    button.addEventListener("click", async () => {
      const code = block.querySelector("code");
      try {
        await navigator.clipboard.writeText(code.textContent.replace(/\n$/, ""));
        button.textContent = message("script.copied");
      } catch {
        // Over plain HTTP there is no clipboard to write to.
        getSelection().selectAllChildren(code);
        button.textContent = message("script.selected");
      }
      setTimeout(() => (button.textContent = message("script.copy")), 2000);
    });
    block.append(button);
  }

  // What scrolls must be within reach of the keyboard.
  const overflow = new ResizeObserver((entries) => {
    for (const { target } of entries) {
      if (target.scrollWidth > target.clientWidth + 1) target.tabIndex = 0;
      else target.removeAttribute("tabindex");
    }
  });

  function start() {
    const lesson = document.querySelector(".lp-lesson");
    if (!lesson || "started" in lesson.dataset) return;
    lesson.dataset.started = "";
    lesson.querySelectorAll(".lp-quiz").forEach(startQuiz);
    lesson.querySelectorAll(".lp-explorer").forEach(startExplorer);
    const themeCopies = document.getElementById("__config")?.textContent.includes("content.code.copy");
    if (!themeCopies) lesson.querySelectorAll(".lp-code").forEach(addCopyButton);
    const watch = () => {
      overflow.disconnect();
      lesson.querySelectorAll(".lp-scroll, pre > code").forEach((box) => overflow.observe(box));
    };
    watch();
    document.fonts.ready.then(watch);
  }

  // Material emits document$ for every page, also under instant navigation.
  if (window.document$) window.document$.subscribe(start);
  else start();
})();
