// The published index: Pagefind's parts, and the list of every word in them.

// These two agree with publish/vocabulary.py.
const WORD_FILES_PER_INDEX = 8;
const wordFile = ([first, second], count) => (31 * first.codePointAt(0) + second.codePointAt(0)) % count;

// Titles and headings are weighed in ranking.js, so Pagefind is left to score the text.
const OPTIONS = { ranking: { termSimilarity: 4, pageLength: 0.5, metaWeights: { title: 0 } } };

function remembered(load) {
  const known = new Map();
  return (key) => known.get(key) ?? known.set(key, load(key)).get(key);
}

async function openPagefind([first, ...others]) {
  if (!first) return async () => [];
  const pagefind = (await import(`${first}pagefind.js`)).createInstance(OPTIONS);
  await pagefind.init();
  await Promise.all(others.map((url) => pagefind.mergeIndex(url.pathname, OPTIONS)));
  return async (text) => (await pagefind.search(text)).results;
}

export async function openIndex() {
  const here = (path) => new URL(path, import.meta.url);
  const folders = await (await fetch(here("indexes.json"), { cache: "no-cache" })).json();
  const search = await openPagefind(folders.map(here));
  const readWords = remembered(async (number) =>
    (await (await fetch(here(`words/${number}.txt`), { cache: "no-cache" })).text()).split("\n"),
  );

  async function pagesWithPhrase(phrase) {
    return new Set((await search(`"${phrase}"`)).map((result) => result.id));
  }

  // Unquoted, Pagefind scores pages and places each match, but takes "so" for "sofmax".
  // Quoted, it does neither, and finds only forms of the word itself.
  async function pagesWithWord(word) {
    const ids = await pagesWithPhrase(word);
    const results = ids.size ? await search(word) : [];
    return new Map(results.filter(({ id }) => ids.has(id)).map((result) => [result.id, result]));
  }

  return {
    pagesWithPhrase,
    pagesWithWord: remembered(pagesWithWord),
    // Among others, every word that starts or ends with these two letters.
    wordsWith: async (letters) =>
      folders.length ? readWords(wordFile(letters, WORD_FILES_PER_INDEX * folders.length)) : [],
  };
}
