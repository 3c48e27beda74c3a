// Search in the header. Pagefind and its indexes are fetched only when the reader turns to it.
(() => {
  "use strict";
  const message = window.lessonpressMessage;
  const root = new URL("../../", document.currentScript.src);
  const PAGES_AT_ONCE = 8;
  const SECTIONS_PER_PAGE = 3;
  const TYPING_PAUSE_MS = 100;

  // Text from the index is only ever appended as text.
  function element(tag, attributes = {}, ...children) {
    const made = document.createElement(tag);
    for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
    made.append(...children);
    return made;
  }

  async function loadEngine() {
    const folder = new URL("pagefind/", root);
    const list = await fetch(new URL("indexes.json", folder), { cache: "no-cache" });
    const [first, ...others] = (await list.json()).map((name) => new URL(name, folder));
    if (!first) return { search: async () => ({ results: [] }) };
    const options = { excerptLength: 24 };
    const pagefind = (await import(new URL("pagefind.js", first))).createInstance(options);
    await pagefind.init();
    await Promise.all(others.map((url) => pagefind.mergeIndex(url.pathname, options)));
    return pagefind;
  }

  let loading;
  function engine() {
    loading ??= loadEngine().catch((error) => {
      loading = undefined;
      throw error;
    });
    return loading;
  }

  async function find(query) {
    return (await (await engine()).search(query)).results;
  }

  function urlOf(page, anchor) {
    const path = page.raw_url.replace(/\.dir\.html$/, "/");
    return new URL(`.${path}${anchor ? `#${encodeURIComponent(anchor)}` : ""}`, root);
  }

  // Pagefind marks the matches, and escapes nothing but angle brackets.
  function excerpt(marked) {
    const pieces = marked.split(/<\/?mark>/).map((piece, index) => {
      const text = piece.replaceAll("&lt;", "<").replaceAll("&gt;", ">");
      return index % 2 ? element("mark", {}, text) : text;
    });
    return element("span", {}, ...pieces);
  }

  function hit(url, title, marked) {
    // An excerpt from the top of a section starts with its heading.
    const rest = marked?.startsWith(`${title}. `) ? marked.slice(title.length + 2) : marked;
    const text = rest ? [excerpt(rest)] : [];
    return element("a", { href: url }, element("strong", {}, title), ...text);
  }

  function result(page) {
    const weight = (part) => part.weighted_locations.reduce((sum, l) => sum + l.balanced_score, 0);
    const best = page.sub_results
      .toSorted((a, b) => weight(b) - weight(a))
      .slice(0, SECTIONS_PER_PAGE);
    const isSection = (part) => part.anchor && part.anchor.element !== "h1";
    const sections = best
      .filter(isSection)
      .map((part) => element("li", {}, hit(urlOf(page, part.anchor.id), part.title, part.excerpt)));
    const opening = best.length ? best.find((part) => !isSection(part))?.excerpt : page.excerpt;
    const below = sections.length ? [element("ul", {}, ...sections)] : [];
    return element("li", {}, hit(urlOf(page), page.meta.title, opening), ...below);
  }

  function mountBox(header) {
    const input = element("input", {
      type: "search",
      placeholder: message("script.search"),
      "aria-label": message("script.search"),
      "aria-keyshortcuts": "/",
      autocomplete: "off",
      autocapitalize: "off",
      spellcheck: "false",
    });
    const status = element("p", { role: "status" });
    const list = element("ol");
    const more = element("button", { type: "button", hidden: "" }, message("script.more_results"));
    const panel = element("div", { class: "lp-search-results", tabindex: "-1" }, status, list, more);
    const box = element("div", { class: "lp-search", role: "search" }, input, panel);
    header.insertBefore(box, header.querySelector(".md-header__source"));

    let unseen = [];
    let latest = 0;
    let settled = Promise.resolve();
    let returnTo;

    const nextResults = (from) =>
      Promise.all(from.splice(0, PAGES_AT_ONCE).map(async (found) => result(await found.data())));

    async function update() {
      const turn = ++latest;
      const query = input.value.trim();
      let rows = [];
      let found = [];
      let outcome = "";
      try {
        await new Promise((resolve) => setTimeout(resolve, query ? TYPING_PAUSE_MS : 0));
        if (turn !== latest) return;
        if (query) {
          status.textContent ||= message("script.searching");
          found = await find(query);
          const count = found.length;
          outcome = count ? message("script.matches", { count }) : message("script.no_matches");
          if (turn === latest) rows = await nextResults(found);
        }
      } catch {
        found = [];
        outcome = message("script.search_failed");
      }
      if (turn !== latest) return;
      unseen = found;
      status.textContent = outcome;
      list.replaceChildren(...rows);
      more.hidden = !unseen.length;
      panel.scrollTop = 0;
    }

    function close() {
      document.activeElement.blur();
      returnTo?.focus({ preventScroll: true });
      returnTo = undefined;
    }

    input.addEventListener("focus", () => engine().catch(() => {}));
    input.addEventListener("input", () => (settled = update()));
    more.addEventListener("click", async () => {
      const turn = latest;
      const rows = await nextResults(unseen);
      if (turn !== latest) return;
      list.append(...rows);
      rows[0]?.querySelector("a").focus();
      more.hidden = !unseen.length;
    });
    list.addEventListener("click", (event) => {
      if (event.target.closest("a")) document.activeElement.blur();
    });
    // On touch screens a tap elsewhere does not always take the focus away.
    document.addEventListener("pointerdown", (event) => {
      if (box.matches(":focus-within") && !box.contains(event.target)) document.activeElement.blur();
    });
    box.addEventListener("keydown", async (event) => {
      // The theme has one-letter shortcuts of its own.
      event.stopPropagation();
      if (event.isComposing) return;
      const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
      if (step) {
        event.preventDefault();
        const stops = [input, ...panel.querySelectorAll("a, button:not([hidden])")];
        stops.at((stops.indexOf(document.activeElement) + step) % stops.length).focus();
      } else if (event.key === "Escape") {
        event.preventDefault();
        close();
      } else if (event.key === "Enter" && event.target === input) {
        await settled;
        list.querySelector("a")?.click();
      } else if (/^(\S|Backspace)$/.test(event.key) && !event.ctrlKey && !event.metaKey) {
        input.focus();
      }
    });
    document.addEventListener("keydown", (event) => {
      const target = event.target;
      const isTyping = target.isContentEditable || target.matches?.("input, textarea, select");
      const isModified = event.ctrlKey || event.metaKey;
      const isPlain = !isTyping && !isModified && !event.altKey;
      if ((isPlain && ["/", "s", "f"].includes(event.key)) || (isModified && event.key === "k")) {
        event.preventDefault();
        returnTo = target;
        input.focus();
        input.select();
      }
    });
  }

  // On the 404 page: what the last part of the address may have meant.
  async function suggest(place) {
    const name = decodeURIComponent(location.pathname).replace(/(\/index)?\.\w+$/, "");
    const words = name.split("/").findLast(Boolean).match(/[\p{L}\p{N}]+/gu).slice(0, 6);
    let found = [];
    for (const query of [words.join(" "), ...words.toSorted((a, b) => b.length - a.length)]) {
      if (!found.length) found = await find(query);
    }
    const pages = await Promise.all(found.slice(0, 5).map((each) => each.data()));
    const rows = pages.map((p) => element("li", {}, element("a", { href: urlOf(p) }, p.meta.title)));
    if (rows.length) place.append(element("p", {}, message("script.suggestions")), element("ul", {}, ...rows));
  }

  const header = document.querySelector(".md-header__inner");
  if (header) mountBox(header);
  const suggestions = document.querySelector(".lp-suggestions");
  // Without suggestions the page still has its links.
  if (suggestions) suggest(suggestions).catch(() => {});
})();
