// Puts pages in order, from Pagefind's score for each term and from where the terms stand.

// A long query, such as a question, need not be matched in full.
const MIN_TERMS_TO_MISS_ONE = 3;
const MIN_COVERAGE = 0.65;
const NEARBY_WORDS = 12;
const WEIGHTS = { phrase: 3, nearby: 1, title: 3, wholeTitle: 20, tags: 1 };

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// The most terms that stand as they do in the query. `places` has the locations of each term.
export function phraseLength(terms, places) {
  const votes = new Map();
  let most = 0;
  for (const [index, term] of terms.entries()) {
    for (const at of new Set(places[index])) {
      const count = (votes.get(at - term.offset) ?? 0) + 1;
      votes.set(at - term.offset, count);
      most = Math.max(most, count);
    }
  }
  return most;
}

// Where the most different terms stand within `width` words, and how many those are.
export function densest(places, width) {
  const all = places.flatMap((list, term) => list.map((at) => ({ at, term }))).sort((a, b) => a.at - b.at);
  const seen = new Map();
  let best = { count: 0 };
  for (const { at, term } of all) {
    seen.set(term, at);
    const within = [...seen.values()].filter((other) => at - other < width);
    if (within.length > best.count) best = { count: within.length, start: Math.min(...within), end: at };
  }
  return best;
}

function closeness(terms, matches) {
  if (terms.length < 2) return 0;
  const places = matches.map((match) => match?.runs.map((run) => run.at) ?? []);
  const share = (count) => (Math.max(count - 1, 0) / (terms.length - 1)) ** 2;
  const nearby = densest(places, NEARBY_WORDS + terms.length).count;
  return WEIGHTS.phrase * share(phraseLength(terms, places)) + WEIGHTS.nearby * share(nearby);
}

export function rank(terms, query) {
  const ids = new Set(terms.flatMap((term) => [...term.pages.keys()]));
  const rarity = terms.map((term) => Math.log(2 + ids.size / (term.pages.size + 1)));
  const needed = terms.length < MIN_TERMS_TO_MISS_ONE || query.isQuoted ? 1 : MIN_COVERAGE;
  const pages = [];
  for (const id of ids) {
    const matches = terms.map((term) => term.pages.get(id));
    const share = (test) => sum(rarity.filter((_, i) => matches[i] && test(matches[i]))) / sum(rarity);
    const inField = (name) => share((match) => match.fields.includes(name));
    const coverage = share(() => true);
    if (coverage < needed) continue;
    const boost =
      closeness(terms, matches) +
      WEIGHTS.title * inField("title") ** 2 +
      WEIGHTS.tags * inField("tags") +
      // These fields hold the title again, so a name tells how many words the title has.
      WEIGHTS.wholeTitle * query.lengths.some((length) => inField(`words${length}`) === 1);
    const score = sum(matches.map((match) => match?.score ?? 0)) * coverage ** 2 * (1 + boost);
    pages.push({ id, matches, score, isInTitle: inField("title") === 1 });
  }
  return pages.sort((a, b) => b.score - a.score);
}
