// Judges a typed answer against its key. A build puts `TABLE`, from units.json, before this.
// A unit is [its size in root units, their powers].

const SCALES = { thousand: 1e3, million: 1e6, billion: 1e9, trillion: 1e12, 万: 1e4, 億: 1e8, 亿: 1e8, "%": 0.01, percent: 0.01, "‰": 0.001 };
const ABSOLUTE_ZERO = { kelvin: 0, delta_degC: -273.15, delta_degF: -459.67 };
const SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
const DIGITS = String.raw`(?:\d+(?:[.,' ]\d+)*|[.,]\d+)`;
const QUANTITY = new RegExp(
  String.raw`^(?<before>[-+]?) ?(?<currency>[$€£¥₹]?) ?(?<after>-?)(?<digits>${DIGITS})\.?(?: ?/ ?(?<below>\d+))?` +
    String.raw`(?:[eE](?<e>[-+]?\d+)| ?[x×*·] ?10 ?\^ ?\(?(?<power>[-+]?\d+)\)?)? ?(?<unit>.*)$`,
);
const ENOUGH_DIGITS = 3;
const COUNT_SUFFIXES = { k: 1e3, K: 1e3, M: 1e6, B: 1e9, bn: 1e9, T: 1e12 };
// The browser knows these by name in every language.
const EVERYDAY_UNITS = "millisecond second minute hour day week month year millimeter centimeter meter kilometer gram kilogram milliliter liter degree";

const own = (table, name) => (Object.hasOwn(table, name) ? table[name] : undefined);

function normalized(text) {
  return text
    .replace(/[⁰¹²³⁴⁵⁶⁷⁸⁹⁻]+/g, (run) => `^${[...run].map((sign) => "0123456789-"[SUPERSCRIPTS.indexOf(sign)]).join("")}`)
    .replace(/(\d) ?(?=[¼-¾⅐-⅞])/g, "$1?")
    .replace(/[º˚]/g, "°")
    .normalize("NFKC")
    .replaceAll("**", "^")
    .replace(/(?<=\p{L})[.-](?=\p{L})/gu, "·")
    .replace(/(?<=\d )1 ?\/ ?(?=\p{L})/u, "/")
    .replace(/[٠-٩۰-۹]/g, (digit) => digit.charCodeAt(0) % 16)
    .replace(/[−–]/g, "-")
    .replaceAll("٫", ".")
    .replace(/[٬’]/g, "'")
    .replaceAll("⁄", "/")
    .replace(/\s+/g, " ")
    .replace(/^ ?(?:(?:\p{L}\w* ?)?[=≈~])? ?|\.? ?$/gu, "");
}

// Either mark may be the decimal one. Only in 1,500 and 1.500 does the lesson's language decide.
function decimal(digits, decimalComma) {
  const marks = digits.match(/[.,]/g) ?? [];
  const last = marks.at(-1);
  const isGrouped = /^[1-9]\d{0,2}(?:([.,])\d{3})(?:\1\d{3})*$/.test(digits) && (marks.length > 1 || (last === ".") === decimalComma);
  const at = last && !isGrouped ? digits.lastIndexOf(last) : digits.length;
  const [whole, fraction] = [digits.slice(0, at), digits.slice(at + 1).replaceAll(" ", "")];
  if (!/^(?:\d*|\d{1,3}(?:[.,' ]\d{3})+)$/.test(whole) || /\D/.test(fraction)) return null;
  const figures = whole.replace(/\D/g, "") + fraction;
  const significant = figures.replace(/^0+/, "");
  const zeros = fraction ? 0 : significant.match(/0*$/)[0].length;
  return { value: Number(`${figures}e-${fraction.length}`), step: 10 ** -fraction.length, digits: significant.length, zeros };
}

function times([size, powers], [otherSize, otherPowers], power) {
  const product = { ...powers };
  for (const [root, n] of Object.entries(otherPowers)) product[root] = (product[root] ?? 0) + n * power;
  return [size * otherSize ** power, product];
}

function namedUnit(word) {
  const lower = word.toLowerCase();
  for (const name of word.length > 3 ? [word, word.replace(/s$/, ""), lower, lower.replace(/s$/, "")] : [word]) {
    if (own(TABLE.units, name)) return TABLE.units[name];
    for (const [prefix, factor] of Object.entries(TABLE.prefixes)) {
      const unit = name.startsWith(prefix) && own(TABLE.units, `+${name.slice(prefix.length)}`);
      if (unit) return [unit[0] * factor, unit[1]];
    }
  }
  const [, transfers] = word.match(/^([kMG])T$/) ?? [];
  if (transfers) return [TABLE.prefixes[transfers], {}];
  // In shorter symbols, and in prefixes, the case tells units apart.
  return word.length > 2 ? (own(TABLE.units, lower) ?? own(TABLE.units, `+${lower}`)) : undefined;
}

// A unit by its name in the lesson's language, such as Minuten or 秒.
function translatedUnit(word) {
  const namesOf = (unit) =>
    ["long", "short"].flatMap((unitDisplay) => {
      const format = new Intl.NumberFormat(document.documentElement.lang, { style: "unit", unit, unitDisplay });
      return [1, 3, 11].flatMap((count) => format.formatToParts(count)).filter((part) => part.type === "unit");
    });
  const isNamed = (unit) => namesOf(unit).some(({ value }) => normalized(value).toLowerCase() === word.toLowerCase());
  const unit = EVERYDAY_UNITS.split(" ").find(isNamed);
  return unit && namedUnit(unit);
}

// The unit, or the first word that is none. All that follows a slash divides, as in J/kg K.
function typedUnit(text, key) {
  const singular = (word) => word.toLowerCase().replace(/e?s$|e$/, "");
  const nouns = key.nouns.map(singular);
  let [unit, sign] = [[1, {}], 1];
  const parts = text.replace(/° (?=[CF]\b)/, "°").matchAll(/(\/|\bper\b)|([^\s\d/*·⋅×()^-]+)(?: ?\^ ?\(?(-?\d+)\)?|(-?\d))?|[^\s*·⋅×()]/g);
  for (const [whole, slash, word, power, bare] of parts) {
    if (slash) sign = -1;
    else if (!word) return whole;
    else {
      const scale = own(SCALES, word.toLowerCase()) ?? (!key.units.length && own(COUNT_SUFFIXES, word));
      const isNoun = nouns.includes(singular(word));
      const found = isNoun ? [1, {}] : scale ? [scale, {}] : (namedUnit(word) ?? translatedUnit(word));
      if (!found) return word;
      unit = times(unit, found, sign * (power ?? bare ?? 1));
    }
  }
  return unit;
}

function keyUnit({ units }) {
  const sized = ([name, tens, twos]) => times([10 ** tens * 2 ** twos, {}], own(TABLE.units, name) ?? [1, {}], 1);
  return units.reduce((unit, part) => times(unit, sized(part), part[3]), [1, {}]);
}

function temperatureScale(text) {
  const name = text.toLowerCase().replace(/^(?:° ?|deg(?:rees?)? ?)|s$/g, "");
  return own({ k: "kelvin", kelvin: "kelvin", c: "delta_degC", celsiu: "delta_degC", f: "delta_degF", fahrenheit: "delta_degF" }, name);
}

// "right" from the key to its unrounded value, and for a correct rounding that is as near or has enough digits.
function compare({ value, step, digits, zeros }, key) {
  const within = (target, margin) => Math.abs(value - target) <= margin + 1e-9 * Math.abs(target);
  const gap = Math.abs(key.printed - key.exact);
  if (within((key.printed + key.exact) / 2, gap / 2)) return "right";
  // The zeros that end a whole number may be rounding, unless the key is an exact count.
  const isCount = !key.units.length && !gap && Number.isInteger(key.exact);
  const roundsAt = (place) => [key.exact, key.printed].some((target) => within(target, (step * 10 ** place) / 2));
  const place = Array.from({ length: isCount ? 1 : zeros + 1 }, (_, place) => place).find(roundsAt);
  const rounds = place !== undefined;
  if (rounds && (within(key.exact, gap) || digits - place >= ENOUGH_DIGITS)) return "right";
  return rounds && within(key.exact, 0.1 * Math.abs(key.exact)) ? "rough" : "wrong";
}

/** The verdict and, for `unknown_unit`, the word. */
export function judge(text, key) {
  const parts = normalized(text).match(QUANTITY)?.groups;
  const number = parts && decimal(parts.digits, key.decimalComma);
  if (!number || /^[\d?^+-]|^[*×/] ?\d/.test(parts.unit)) return ["unreadable"];
  const unitText = `${parts.currency} ${parts.unit}`.trim();
  const scale = temperatureScale(parts.unit);
  const keyScale = key.units.length === 1 && key.units[0][3] === 1 && key.units[0][0];
  const isTemperature = scale && Object.hasOwn(ABSOLUTE_ZERO, keyScale);
  const [typed, wanted] = [isTemperature ? TABLE.units[scale] : typedUnit(unitText, key), keyUnit(key)];
  if (typeof typed === "string") return /\p{L}/u.test(typed) ? ["unknown_unit", typed] : ["unreadable"];
  const [factor, left] = times(typed, wanted, -1);
  if (Object.values(left).some(Boolean)) return [unitText ? "other_kind" : "needs_unit"];

  const sign = parts.before === "-" || parts.after ? -1 : 1;
  const size = (factor * 10 ** (parts.e ?? parts.power ?? 0)) / (parts.below ?? 1);
  const answer = { ...number, value: sign * number.value * size, step: parts.below ? 0 : number.step * size };
  if (isTemperature && scale !== keyScale) {
    const reading = answer.value - ABSOLUTE_ZERO[scale] * factor + ABSOLUTE_ZERO[keyScale];
    const verdict = compare({ ...answer, value: reading }, key);
    // The key may be a difference of temperatures, which converts with no offset.
    return [verdict === "wrong" && compare(answer, key) === "right" ? "same_scale" : verdict];
  }
  const lacksPercent = key.isPercent && !unitText && compare({ ...answer, value: answer.value / 100, step: answer.step / 100 }, key) === "right";
  const verdict = compare(answer, key);
  return [verdict !== "right" && lacksPercent ? "needs_unit" : verdict];
}
