// After a search: highlights the words on the page that it led to, and brings it back on Back.
(() => {
  "use strict";
  const KEY = "lessonpress:search";
  const MAX_MARKS = 500;
  // Words of these scripts, and symbols, may stand in the middle of other text.
  const UNSPACED = /^(?:[\p{sc=Han}\p{scx=Hiragana}\p{scx=Katakana}]|[\p{sc=Greek}\p{S}]+$)/u;
  const pageOf = (url) => url.split(/[?#]/)[0].replace(/index\.html$/, "");

  // Storage may be full or forbidden. Results then lead to their sections all the same.
  function recall() {
    try {
      return JSON.parse(sessionStorage.getItem(KEY)) ?? {};
    } catch {
      return {};
    }
  }

  function remember(search) {
    try {
      sessionStorage.setItem(KEY, JSON.stringify(search));
    } catch {}
  }

  function clearMarks() {
    for (const mark of document.querySelectorAll(".lp-found")) {
      if (mark.localName === "mark") mark.replaceWith(...mark.childNodes);
      else mark.classList.remove("lp-found");
    }
  }

  function markWords(article, words) {
    const choices = words.toSorted((a, b) => b.length - a.length).map((word) => {
      const literal = word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
      return UNSPACED.test(word) ? literal : `(?<![\\p{Cased}\\p{N}])${literal}(?![\\p{Cased}\\p{N}])`;
    });
    const pattern = new RegExp(choices.join("|"), "gu");
    const walker = document.createTreeWalker(article, NodeFilter.SHOW_TEXT);
    const texts = [];
    while (walker.nextNode()) texts.push(walker.currentNode);
    const marks = [];
    for (const text of texts) {
      const matches = [...text.data.matchAll(pattern)];
      const parent = text.parentElement;
      if (!matches.length || marks.length > MAX_MARKS || parent.closest("svg, script, style, textarea")) continue;
      if (parent.closest("math")) {
        marks.push(parent);
        continue;
      }
      marks.push(...matches.reverse().map((match) => {
        const [range, mark] = [new Range(), document.createElement("mark")];
        range.setStart(text, match.index);
        range.setEnd(text, match.index + match[0].length);
        range.surroundContents(mark);
        return mark;
      }).reverse());
    }
    for (const mark of marks) mark.classList.add("lp-found");
    return marks;
  }

  function highlight() {
    const { words, ...search } = recall();
    if (!words?.length || pageOf(search.to) !== pageOf(location.href)) return;
    remember(search);
    const article = document.querySelector("article") ?? document.body;
    const section = document.getElementById(decodeURIComponent(new URL(search.to).hash.slice(1))) ?? article;
    clearMarks();
    const follows = (mark) => section.compareDocumentPosition(mark) & Node.DOCUMENT_POSITION_FOLLOWING;
    // An answer stays closed, whatever it holds.
    const first = markWords(article, words).find((mark) => follows(mark) && !mark.closest(".lp-fold, [popover]"));
    if (!first) return;
    window.lessonpressReveal(first);
    // In a long section the words may be far below its heading.
    const below = first.getBoundingClientRect().bottom - section.getBoundingClientRect().top;
    if (below > 0.7 * innerHeight) requestAnimationFrame(() => first.scrollIntoView({ block: "center" }));
  }

  function restore() {
    const { from, to, query } = recall();
    if (!from || pageOf(from) !== pageOf(location.href)) return;
    if (pageOf(from) === pageOf(to) && from !== location.href) return;
    if (to === location.href) return;
    document.dispatchEvent(new CustomEvent("lessonpress:search-returned", { detail: { query } }));
  }

  document.addEventListener("lessonpress:search-left", ({ detail }) => {
    remember({ ...detail, from: location.href });
    const isSection = pageOf(detail.to) === pageOf(location.href) && detail.to.includes("#");
    if (isSection) setTimeout(highlight);
  });
  document.addEventListener("keydown", (event) => event.key === "Escape" && clearMarks());
  window.addEventListener("popstate", restore);
  window.addEventListener("pageshow", (event) => {
    if (event.persisted || performance.getEntriesByType("navigation")[0]?.type === "back_forward") restore();
  });
  // Material emits document$ for every page, also under instant navigation.
  if (window.document$) window.document$.subscribe(() => setTimeout(highlight));
  else window.addEventListener("load", highlight);
})();
