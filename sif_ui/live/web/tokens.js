// Typed text to sentences, by the rules of sif_core/text/tokens.py and sif_ui/state/typed.py.
// One departure: a script without spaces is cut by the browser's own segmenter.

const pattern = (source, flags = "") => new RegExp(source, `u${flags}`);
const LETTER = String.raw`\p{L}\p{N}\p{M}\u200c`;
const WORD = pattern(String.raw`[\p{L}\p{N}][${LETTER}]*`, "g");
const BARE = pattern(String.raw`[\p{L}\p{N}](?:.*[${LETTER}])?`);
const EMOJI = /(?![©®™‼⁉])(?:\p{RI}{1,2}|\p{ExtPict}(?:[\p{M}\p{EMod}]|\u200d\p{ExtPict}?)*)/u;
const CLITIC = /(n't|'s|'re|'ve|'ll|'d|'m)(?![\p{L}\p{N}])/iu;
const PROSE = String.raw`(?:(?![#%@_\/])[\p{P}\p{C}])`;
const CORE = pattern(`^(${PROSE}*)(.*?)(${PROSE}*)$`);
const UNSPACED = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const STEMS = { ca: "can", wo: "will", sha: "shall", ai: "is" };
const LABELLED = /^([-+]?[\p{L}\p{N}_][^|]{0,29}|"(?:[^"\\\x00-\x1f]|\\["\\bfnrt]|\\u00[01][0-9a-f])*")? \| (.*\S.*)$/u;

// Text that has no vector is cut at each of these in turn. A captured group is kept.
const CUTS = [
  pattern(String.raw`(${EMOJI.source})|[^${LETTER}\u200d'".,:&·_+#%$@\-]|\.\.+|[,:](?!\p{Nd})`),
  CLITIC,
  /-/,
  /(?<=')/,
];

// The word with a vector that a text spells once the punctuation around it is dropped.
function keyOf(text, table) {
  const bare = text.length <= 100 && text.match(BARE);
  if (!bare) return undefined;
  const [, before, core, after] = text.match(CORE);
  const elides = table.language ? table.language !== "en" : !table.has("n't");
  const spellings = [
    after[0] === "'" && !before.includes("'") && elides && `${core}'`,
    after[0] === "." && /^\p{L}{1,2}(?:\.\p{L}{1,2})+$/u.test(core) && `${core}.`,
    /(?<!\.)\.$/.test(before) && `.${core}`,
    core,
    after[0] === "." && `${core}.`,
    !EMOJI.test(core) && !/[+#]/.test(core) && bare[0],
  ];
  return spellings.find((key) => key && table.has(key));
}

// The tokens of a text without spaces, in which the first `level` of CUTS are made.
function splitChunk(text, table, level = 0) {
  const word = text.replace(/^[("]+|[.,;:!?")]+$/g, "");
  if (/^[\p{L}\p{N}]+$/u.test(word) && table.has(word)) return [word];
  const whole = keyOf(text, table);
  const hasClitic = (table.language ?? "en") === "en" && CLITIC.test(text);
  if (whole && !whole.includes("-") && !hasClitic) return [whole];
  const found = pieces(text, table, level);
  return whole && !found.every((piece) => table.has(piece)) ? [whole] : found;
}

function pieces(text, table, from) {
  const level = CUTS.findIndex((cut, at) => at >= from && text.split(cut).length > 1);
  if (level < 0) return (text.match(WORD) ?? []).flatMap((run) => segments(run, table));
  return text.split(CUTS[level]).flatMap((part, at, parts) => {
    if (!part) return [];
    if (level === 1 && at % 2) return [part];
    if (level === 0 && at % 2) {
      const [first] = part;
      return [part, part.replaceAll("\ufe0f", ""), first, `${first}\ufe0f`].find((form) => table.has(form)) ?? [];
    }
    const stem = (start) => (table.has(STEMS[start.toLowerCase()]) ? STEMS[start.toLowerCase()] : start);
    const negated = level === 1 && parts[at + 1]?.toLowerCase() === "n't";
    return splitChunk(negated ? part.replace(/(?<![\p{L}\p{N}])(?:ca|wo|sha|ai)$/iu, stem) : part, table, level + 1);
  });
}

// A segment without a vector falls back to its characters.
function segments(run, table) {
  if (!UNSPACED.test(run) || table.has(run) || !Intl.Segmenter) return [run];
  const words = Array.from(new Intl.Segmenter(undefined, { granularity: "word" }).segment(run), ({ segment }) => segment);
  const cut = words.flatMap((word) => (!table.has(word) && [...word].every((c) => table.has(c)) ? [...word] : [word]));
  return cut.some((word) => table.has(word)) ? cut : [run];
}

// `markup` is the core's pattern for links, e-mail addresses and tags, which are not words.
export function tokenize(text, table, markup) {
  const entity = (name) => new DOMParser().parseFromString(`<pre>${name}`, "text/html").body.textContent;
  return text
    .replace(pattern(markup, "gi"), " ")
    .replace(/&#?[a-z0-9]{1,10};/gi, entity)
    .replace(/[’‘ʼ´׳]/g, "'")
    .replace(/״/g, '"')
    .replace(/[‐‑]/g, "-")
    .replace(/[\u00ad\ufeff]/g, "")
    .normalize("NFC")
    .split(/\s+/)
    .flatMap((chunk) => splitChunk(chunk, table));
}

// The text as [part, whether it is skipped]: markup, and words without a vector.
function marked(text, table, markup) {
  const skipped = Array(text.length).fill(false);
  const prose = text.replace(/[’‘ʼ´]/g, "'").replace(pattern(markup, "gi"), (found, ...rest) => {
    const at = rest.find((value) => typeof value === "number");
    skipped.fill(true, at, at + found.length);
    return " ".repeat(found.length);
  });
  for (const { 0: chunk, index } of prose.matchAll(/\S+/g)) {
    let from = 0;
    for (const token of tokenize(chunk, table, markup)) {
      const start = chunk.indexOf(token, from);
      if (start < 0) continue; // the "will" of "won't"
      from = start + token.length;
      skipped.fill(!table.has(token), index + start, index + from);
    }
  }
  const starts = [...skipped.keys()].filter((at) => skipped[at] !== skipped[at - 1]);
  return starts.map((start, i) => [text.slice(start, starts[i + 1]), skipped[start]]);
}

function distinctWords(tokens, table) {
  const words = new Map();
  for (const { word, row } of tokens.map((token) => table.lookUp(token))) {
    words.set(word, { word, row, count: 1 + (words.get(word)?.count ?? 0) });
  }
  return [...words.values()];
}

// One sentence a line, after "label | " where it has a label.
export function readSentences(typed, table, { markup, most }) {
  const lines = typed.split(/\r\n|\r|\n/).filter((line) => line.trim());
  return lines.map((line, at) => {
    const [written = "", text] = (line.match(LABELLED)?.slice(1) ?? ["", line]).map((part) => part?.trim());
    const label = written.startsWith('"') ? JSON.parse(written) : written;
    const shown = text.length > most.characters ? `${text.slice(0, most.characters - 1)}…` : text;
    return { number: at + 1, label, parts: marked(shown, table, markup), words: distinctWords(tokenize(text, table, markup), table) };
  });
}
