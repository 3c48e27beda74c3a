// Opens the tabs and details around whatever a link leads to.
(() => {
  "use strict";

  // Says whether anything was closed.
  window.lessonpressReveal = (target) => {
    let wasClosed = false;
    for (let inner = target; inner.parentElement; inner = inner.parentElement) {
      const outer = inner.parentElement;
      if (outer.matches("details:not([open])") && !inner.matches("summary")) wasClosed = outer.open = true;
      if (!outer.matches(".tabbed-content")) continue;
      const tab = outer.parentElement.querySelectorAll(":scope > input")[[...outer.children].indexOf(inner)];
      if (tab && !tab.checked) {
        wasClosed = tab.checked = true;
        tab.dispatchEvent(new Event("change", { bubbles: true }));
      }
    }
    return wasClosed;
  };

  function follow(hash) {
    let id = hash.slice(1);
    try {
      id = decodeURIComponent(id);
    } catch {}
    const target = document.getElementById(id);
    if (target && window.lessonpressReveal(target)) target.scrollIntoView();
  }

  // A second click on the same link changes no address, and so raises no hashchange.
  document.addEventListener("click", ({ target }) => {
    const link = target.closest?.("a[href]");
    if (link?.hash && link.pathname === location.pathname) follow(link.hash);
  });
  window.addEventListener("hashchange", () => follow(location.hash));
  // Material emits document$ for every page, also under instant navigation.
  if (window.document$) window.document$.subscribe(() => follow(location.hash));
  else follow(location.hash);
})();
