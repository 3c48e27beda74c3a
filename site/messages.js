// The browser's side of the message catalogue. A build puts `lessonpressMessages` before this.
window.lessonpressMessage = (key, values = {}) => {
  const { language, messages } = window.lessonpressMessages;
  const entry = messages[key];
  const form = () => entry[new Intl.PluralRules(language).select(values.count)] ?? entry.other;
  const text = typeof entry === "string" ? entry : form();
  return text.replace(/\{(\w+)\}/g, (_, name) => values[name].toLocaleString(language));
};
