// On the map, picks out all that a lesson builds on. Without this, its direct prerequisites stand out.
(() => {
  "use strict";

  function pickOut({ target }) {
    const row = target.closest?.(".lp-map g") ?? document.querySelector(".lp-map g:target");
    for (const old of document.querySelectorAll(".lp-map .needed")) old.classList.remove("needed");
    const rows = row?.parentElement.children;
    const needed = new Set(row ? [row] : []);
    // A set's iterator also visits what is added on the way.
    for (const each of needed) {
      for (const number of each.dataset.after?.split(" ") ?? []) needed.add(rows[number]);
      each.classList.add("needed");
    }
  }

  function start() {
    for (const map of document.querySelectorAll(".lp-map")) {
      for (const type of ["pointerover", "focusin"]) map.addEventListener(type, pickOut);
      for (const type of ["pointerleave", "focusout"]) map.addEventListener(type, () => pickOut({ target: map }));
    }
    pickOut({ target: document });
  }

  // Material emits document$ for every page, also under instant navigation.
  if (window.document$) window.document$.subscribe(start);
  else start();
})();
