// Makes a lesson ready for paper: its answers go to the end, and what is wide is fitted.
(() => {
  "use strict";
  const message = window.lessonpressMessage;
  // A formula wider than this would be too small to read on one line.
  const MAX_EMS_IN_A_LINE = 50;

  function element(tag, properties, ...children) {
    const made = Object.assign(document.createElement(tag), properties);
    made.append(...children);
    return made;
  }

  // render/course/handout.py does the same for a course that is short enough to be built whole.
  function answersOf(lesson) {
    let quizzes = 0;
    return [...lesson.querySelectorAll(".lp-quiz > .lp-fold:not(.lp-solution, .lp-hint), .lp-solution")].map((fold) => {
      const quiz = fold.matches(".lp-solution") ? null : fold.parentElement;
      if (quiz) quiz.dataset.title = message("script.quiz_number", { number: ++quizzes });
      const feedback = [...(quiz?.querySelectorAll(".lp-feedback") ?? [])].map((note) => {
        const letter = note.parentElement.querySelector(".lp-letter").textContent;
        return element("dl", {}, element("dt", {}, letter), element("dd", {}, ...note.cloneNode(true).childNodes));
      });
      const title = element("p", {}, element("strong", {}, (quiz ?? fold).dataset.title));
      const answer = element("div", {}, title, ...fold.cloneNode(true).childNodes, ...feedback);
      answer.querySelector("summary").remove();
      for (const copy of answer.querySelectorAll("[id], [name]")) {
        copy.removeAttribute("id");
        copy.removeAttribute("name");
      }
      return answer;
    });
  }

  function answerSection(parts) {
    const heading = element("h2", {}, message("script.answers"));
    return parts.length ? element("section", { className: "lp-answers lp-lesson" }, heading, ...parts) : "";
  }

  function widthInEms(box) {
    return box.getBoundingClientRect().width / parseFloat(getComputedStyle(box).fontSize);
  }

  // Every write comes before every read, so that the page is laid out once.
  function measure() {
    const boxes = [...document.querySelectorAll(".lp-equation > .lp-scroll > math, .lp-scroll > table")];
    document.body.classList.add("lp-measuring");
    const sizes = boxes.map((box) => {
      const isWrapped = box.localName === "math" && widthInEms(box) > MAX_EMS_IN_A_LINE;
      return { box, isWrapped, ems: Math.max(...[...(isWrapped ? box.children : [box])].map(widthInEms)) };
    });
    document.body.classList.remove("lp-measuring");
    for (const { box, isWrapped, ems } of sizes.filter((size) => size.ems > 0)) {
      box.classList.toggle("lp-wrapped", isWrapped);
      box.style.setProperty("--lp-ems", Math.ceil(ems + 1));
    }
  }

  let added;
  function prepare() {
    const lesson = document.querySelector(".lp-lesson");
    if (!lesson || added !== undefined) return;
    added = lesson.closest(".lp-handout") ? "" : answerSection(answersOf(lesson));
    lesson.after(added);
    for (const image of document.querySelectorAll("img[loading]")) image.loading = "eager";
    measure();
  }

  function restore() {
    if (added) {
      added.remove();
      for (const quiz of document.querySelectorAll(".lp-quiz")) delete quiz.dataset.title;
    }
    added = undefined;
  }

  // A lesson's own part of its page, with IDs and links that hold on this one.
  async function fetchLesson(url, prefix) {
    const response = await fetch(url);
    const page = new DOMParser().parseFromString(await response.text(), "text/html");
    const parts = [page.querySelector(".lp-opening"), page.querySelector(".lp-lesson")];
    const section = element("section", { id: prefix, dir: "auto" });
    const rewrite = (name, change) => {
      for (const node of parts.flatMap((part) => [...part.querySelectorAll(`[${name}]`)])) {
        node.setAttribute(name, change(node.getAttribute(name)));
      }
    };
    for (const name of ["id", "for", "name", "aria-labelledby"]) rewrite(name, (id) => `${prefix}:${id}`);
    rewrite("href", (link) => (link.startsWith("#") ? `#${prefix}:${link.slice(1)}` : URL.parse(link, url) ?? link));
    rewrite("src", (link) => new URL(link, url));
    rewrite("loading", () => "eager");
    section.append(...parts);
    section.querySelectorAll("[popover], .lp-marker, .headerlink").forEach((node) => node.remove());
    return section;
  }

  // A long course's handout is built with links alone.
  async function assemble(handout, button) {
    const status = element("span", { role: "status" }, ` ${message("script.loading_lessons")}`);
    button.parentElement.append(status);
    button.disabled = true;
    const links = [...document.querySelectorAll(".lp-contents a")];
    try {
      const lessons = await Promise.all(links.map((link, index) => fetchLesson(link.href, `lesson-${index + 1}`)));
      const answers = lessons.flatMap((lesson, index) => {
        const own = answersOf(lesson);
        lesson.querySelectorAll(".lp-solution, .lp-quiz > .lp-fold, .lp-feedback").forEach((node) => node.remove());
        links[index].href = `#${lesson.id}`;
        return own.length ? [element("h3", {}, links[index].textContent), ...own] : [];
      });
      handout.replaceChildren(...lessons, answerSection(answers));
      status.remove();
      button.disabled = false;
    } catch {
      status.textContent = ` ${message("script.lessons_failed")}`;
    }
  }

  async function start() {
    const [handout, byline] = [".lp-handout", ".lp-byline"].map((name) => document.querySelector(name));
    if (!(handout || byline) || document.querySelector(".lp-print button")) return;
    const button = element("button", { type: "button", onclick: () => window.print() }, message("script.print"));
    if (handout) {
      document.querySelector(".lp-print").prepend(button);
      if (!handout.querySelector("section")) await assemble(handout, button);
      for (const box of handout.querySelectorAll(".lp-scroll, pre > code")) {
        if (box.scrollWidth > box.clientWidth + 1) box.tabIndex = 0;
      }
      return;
    }
    const choice = element("label", {}, element("input", { type: "checkbox", checked: true }), ` ${message("script.with_answers")}`);
    const hasAnswers = document.querySelector(".lp-quiz, .lp-solution");
    byline.append(element("li", { className: "lp-print" }, button, hasAnswers ? choice : ""));
  }

  window.addEventListener("beforeprint", prepare);
  window.addEventListener("afterprint", restore);
  // Material emits document$ for every page, also under instant navigation.
  if (window.document$) window.document$.subscribe(start);
  else start();
})();
