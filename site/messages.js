// The browser's side of the message catalogue. A build puts `lessonpressMessages` before this: the
// messages for each `lang` that a lesson names, and the site's own under "".
(() => {
  "use strict";
  const lessonLanguage = () => document.querySelector(".lp-lesson:not(.lp-handout *)")?.lang ?? "";
  const loaded = lessonLanguage();
  const { language, messages } = window.lessonpressMessages[loaded] ?? window.lessonpressMessages[""];

  window.lessonpressMessage = (key, values = {}) => {
    const entry = messages[key];
    const form = () => entry[new Intl.PluralRules(language).select(values.count)] ?? entry.other;
    const text = typeof entry === "string" ? entry : form();
    const printed = (value) => value.toLocaleString(language, { numberingSystem: "latn" });
    return text.replace(/\{(\w+)\}/g, (_, name) => printed(values[name]));
  };

  // Instant navigation keeps the header, and the language and direction of the page.
  window.document$?.subscribe(() => lessonLanguage() === loaded || location.reload());
})();
