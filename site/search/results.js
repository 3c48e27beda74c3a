// What is shown of a page that matches: its best sections, each with an excerpt.
import { restored, wordsOf } from "./query.js";
import { densest, phraseLength } from "./ranking.js";

const SECTIONS_PER_PAGE = 3;
const EXCERPT_WORDS = 26;
const WORDS_BEFORE_MATCH = 6;
const MIN_WORDS_OF_PHRASE = 4;
// Pagefind also places the longer words that a term starts: "xenon" for "x", "500" for "50".
const MIN_LETTERS_OF_STEM = 4;

const comparable = (text) => wordsOf(restored(text)).join(" ").normalize("NFD").replace(/[\p{M}'’,]/gu, "");

function isWritten(word, text) {
  if (word.length >= MIN_LETTERS_OF_STEM && !/\d/.test(word)) return true;
  const [wanted, parts] = [comparable(word), comparable(text).split(" ")];
  return [...parts, parts.join("")].some((part) => [wanted, `${wanted}s`].includes(part));
}

function sectionsOf(page, length) {
  const headings = page.anchors.filter(({ element, text }) => /^h[2-6]$/.test(element) && text?.trim());
  return [{ location: 0, text: page.meta.title }, ...headings].map((heading, index) => ({
    anchor: restored(heading.id ?? ""),
    title: restored(heading.text),
    start: heading.location,
    headingLength: heading.text.trim().split(/\s+/).length,
    end: headings[index]?.location ?? length,
  }));
}

// Text and marked text by turns. Each of `words` ends with the space that follows it.
function excerpt(words, start, end, marked) {
  const pieces = [""];
  for (let at = start; at < end; at++) {
    const word = restored(words[at]);
    if (!marked.has(at)) {
      pieces[pieces.length - 1] += word;
      continue;
    }
    const [, before, core, after] = word.match(/^(\p{P}*)(.*?)([\p{P}\s]*)$/su);
    const isContinued = pieces.length > 1 && !pieces.at(-1) && !before;
    if (isContinued) pieces.splice(-2, 2, pieces.at(-2) + core, after);
    else pieces.splice(-1, 1, pieces.at(-1) + before, core, after);
  }
  return pieces;
}

function judge(section, terms, places, query) {
  const { start, end, headingLength } = section;
  const before = (limit) => places.map((list) => list.filter((at) => start <= at && at < limit));
  const within = before(end);
  const termCount = (lists) => lists.filter((list) => list.length).length;
  const densestPart = densest(within, EXCERPT_WORDS - WORDS_BEFORE_MATCH);
  const isNamed = comparable(section.title) === comparable(query);
  const score =
    termCount(within) + termCount(before(start + headingLength)) + densestPart.count +
    phraseLength(terms, within) + Math.log1p(within.flat().length) / 4 + isNamed * terms.length;
  return { ...section, isNamed, score, focus: densestPart.start ?? start };
}

// Ranking cannot see stop words, or whole headings. Among the pages at hand, these decide.
function exactness(opening, hasHeading, content, query, isInTitle) {
  const wanted = comparable(query);
  const length = wanted.split(" ").length;
  if (opening.isNamed) return 3;
  if (hasHeading && length > 1) return 2;
  return Number(isInTitle || (length >= MIN_WORDS_OF_PHRASE && comparable(content).includes(wanted)));
}

export async function summarise({ matches, isInTitle }, terms, query) {
  const page = await matches.find(Boolean).data();
  const words = page.content.match(/\S+\s*/g) ?? [];
  const runs = matches.map((match) =>
    (match?.runs ?? []).filter(({ at, words: [word] }) => isWritten(word, words[at] ?? "")),
  );
  const isPart = (at) => (word, index) => !index || comparable(words[at + index] ?? "").includes(comparable(word).slice(0, 3));
  const marked = new Set(runs.flat().flatMap(({ at, words }) => words.filter(isPart(at)).map((_, i) => at + i)));
  const places = runs.map((list) => list.map((run) => run.at));
  const [opening, ...sections] = sectionsOf(page, words.length).map((each) => judge(each, terms, places, query));
  const best = [opening, ...sections].filter((each) => each.score).sort((a, b) => b.score - a.score);
  const shown = ({ anchor, title, start, headingLength, end, focus }) => {
    const hasHeading = anchor || restored(page.content).startsWith(title);
    const first = Math.max(hasHeading ? start + headingLength : start, focus - WORDS_BEFORE_MATCH);
    return { anchor, title, excerpt: excerpt(words, first, Math.min(end, first + EXCERPT_WORDS), marked) };
  };
  const top = best.slice(0, SECTIONS_PER_PAGE);
  const isNamed = sections.some((section) => section.isNamed);
  return {
    path: page.raw_url.replace(/\.dir\.html$/, "/"),
    title: opening.title,
    anchor: opening.isNamed || (isInTitle && !isNamed) ? "" : (best[0]?.anchor ?? ""),
    excerpt: top.includes(opening) || !top.length ? shown(opening).excerpt : [],
    sections: top.filter((section) => section !== opening).map(shown),
    tags: matches.some((match) => match?.fields.includes("tags")) ? restored(page.meta.tags) : "",
    missing: terms.filter((_, index) => !matches[index]).map((term) => restored(term.words.join(""))),
    // The matches as the page spells them, to be highlighted there.
    words: [...new Set(excerpt(words, 0, words.length, marked).filter((_, index) => index % 2))],
    exactness: exactness(opening, isNamed, page.content, query, isInTitle),
  };
}
