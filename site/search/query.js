// What the reader typed, as terms. Text is cut into words as publish/search_text.py cuts it.

const MAX_TERMS = 24;
const DECIMAL_POINT = "\ua4f8";
const CJK = "\\u3005\\u3041-\\u30fa\\u30fc-\\u30ff\\u3400-\\u9fff\\uf900-\\ufaff";
const GREEK = "\\u0386-\\u03f5";
const SIGNS = "∇∂∞∑∫√";
const LETTER = `(?:(?![${CJK}${GREEK}])[\\p{L}\\p{M}\\p{N}])`;
const WORD = new RegExp(
  `[${GREEK}]{3,}|[${CJK}${GREEK}${SIGNS}]|${LETTER}+(?:(?:['’]|(?<=\\d),(?=\\d))${LETTER}+)*`,
  "gu",
);
const CJK_RUN = new RegExp(`([${CJK}]+)`, "u");
const BETWEEN_TERMS = /[\s–—…×÷·]+/;
const QUOTED = /["“”„«»]([^"“”„«»]+)["“”«»]/g;

const SYMBOLS = `alpha α, beta β, gamma γ, delta δ, epsilon varepsilon ε ϵ, zeta ζ, eta η,
  theta vartheta θ ϑ, iota ι, kappa κ, lambda λ, mu μ µ, nu ν, xi ξ, pi π, rho ρ, sigma σ, tau τ,
  upsilon υ, phi varphi φ ϕ, chi χ, psi ψ, omega ω, nabla ∇, infinity infty ∞, hbar ℏ`
  .split(",")
  .map((names) => names.trim().split(" "));

export function wordsOf(text) {
  return text.toLowerCase().replace(/(?<=\d)\.(?=\d)/g, DECIMAL_POINT).match(WORD) ?? [];
}

// Text or an anchor from the index, as its author wrote it.
export function restored(text) {
  return text.replace(/\u2060 ?/g, "").replaceAll(DECIMAL_POINT, ".");
}

// Chinese and Japanese have no spaces, so the browser's dictionary finds their words.
function* pieces(text) {
  for (const [index, run] of text.split(CJK_RUN).entries()) {
    if (index % 2 === 0) yield* run.split(BETWEEN_TERMS).filter(Boolean);
    else if (!Intl.Segmenter) yield run;
    else for (const { segment } of new Intl.Segmenter("zh", { granularity: "word" }).segment(run)) yield segment;
  }
}

// The words that a piece takes up in the index, where a compound such as "x-ray" is one.
function asIndexed(piece) {
  const words = wordsOf(piece);
  const isCompound = words.length > 1 && /\w[^\p{L}\p{N}]+\w/u.test(piece);
  return isCompound ? [words.join(piece.includes("_") ? "_" : "")] : words;
}

// The ways to write a term, each a run of words: "x ray" or "xray", "theta" or "θ".
function formsOf(piece, words) {
  const names = words.length === 1 && SYMBOLS.find((names) => names.includes(words[0]));
  if (names) return names.map((name) => [name]);
  const indexed = asIndexed(piece);
  return indexed.length < words.length ? [indexed, words] : [words];
}

export function parse(typed, stopWords) {
  const text = typed.normalize("NFC");
  const all = [];
  let offset = 0;
  for (const piece of pieces(text)) {
    const words = wordsOf(piece);
    if (words.length) all.push({ piece, words, offset, forms: formsOf(piece, words) });
    offset += words.length ? asIndexed(piece).length : 1;
  }
  const telling = all.filter((term) => !stopWords.has(term.words.join("")));
  const terms = (telling.length ? telling : all).slice(0, MAX_TERMS);
  const phrases = [...text.matchAll(QUOTED)]
    .map(([, phrase]) => [...pieces(phrase)].flatMap(asIndexed).join(" "))
    .filter((phrase) => phrase.includes(" "));
  return {
    text,
    terms,
    phrases,
    // In words: all of it, and without the "what is a" that may stand around its terms.
    lengths: [text.trim().split(/\s+/).length, terms.length && terms.at(-1).offset - terms[0].offset + 1],
    isQuoted: text.search(QUOTED) >= 0,
    unfinished: /\p{L}$/u.test(text) ? all.at(-1) : undefined,
  };
}
