// Draws a lesson's Mermaid diagrams, in the page's colour scheme. Until then they show as code.
(() => {
  const sources = new Map();
  for (const block of document.querySelectorAll(".lp-code:has(code.language-mermaid)")) {
    sources.set(block, block.querySelector("code").textContent);
  }

  async function drawAll() {
    const isDark = document.body.dataset.mdColorScheme === "slate";
    mermaid.initialize({
      startOnLoad: false,
      securityLevel: "strict",
      suppressErrorRendering: true,
      theme: isDark ? "dark" : "default",
      fontFamily: getComputedStyle(document.body).fontFamily,
    });
    for (const [block, source] of sources) {
      window.lessonpressDiagrams = (window.lessonpressDiagrams ?? 0) + 1;
      try {
        const { svg } = await mermaid.render(`__diagram_${window.lessonpressDiagrams}`, source);
        block.className = "lp-diagram lp-scroll";
        block.style.cssText = "margin: 1em 0; text-align: center; line-height: normal";
        // The theme's rules for paragraphs and tables must not reach the labels.
        (block.shadowRoot ?? block.attachShadow({ mode: "open" })).innerHTML = svg;
      } catch (error) {
        console.error(error);
      }
    }
  }

  let drawn = drawAll();
  const scheme = new MutationObserver(() => {
    if ([...sources.keys()].some((block) => block.isConnected)) drawn = drawn.then(drawAll);
    else scheme.disconnect();
  });
  scheme.observe(document.body, { attributeFilter: ["data-md-color-scheme"] });
})();
