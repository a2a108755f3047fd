// The word vectors that sif_ui/live/bundle.py packed, and how a token finds its row.
import { minus, norm } from "./vectors.js";

function bytes(base64) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(base64).buffer;
  const text = atob(base64);
  const decoded = new Uint8Array(text.length);
  for (let i = 0; i < text.length; i++) decoded[i] = text.charCodeAt(i);
  return decoded.buffer;
}

// A block's numbers for each word. A word with a norm of 0 is never listed as near c₀.
const PER_WORD = ["rowScales", "norms", "p", "weights"];

export const floats = (base64) => new Float32Array(bytes(base64));

// The form that all spellings of a word share: no case, ligatures, curly quotes or vowel points.
const OPTIONAL = /[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670]|(?<=i)\u0307/g;
const fold = (word) =>
  word.normalize("NFKC").toLowerCase().replace(OPTIONAL, "").replace(/ß/g, "ss").replace(/ς/g, "σ").replace(/’/g, "'");

export async function inflated(base64) {
  const stream = new Blob([bytes(base64)]).stream().pipeThrough(new DecompressionStream("deflate"));
  return new Response(stream).arrayBuffer();
}

// Entry (row, i) of the matrix is codes[row * d + i] * rowScales[row] * columnScales[i].
export class Table {
  // There is room for `packed.size` words, of which only the first block is here at the start.
  constructor(packed) {
    const { size, language, dotless, columnScales, bits, first } = packed;
    Object.assign(this, { size, language, words: [], rows: new Map() });
    this.dotless = dotless; // as in Turkish, where the lower case of I is ı
    this.columnScales = floats(columnScales);
    this.d = this.columnScales.length;
    this.codes = new (bits === 8 ? Int8Array : Int16Array)(size * this.d);
    for (const name of PER_WORD) this[name] = new Float32Array(size);
    this.ceilings = new Float64Array(size).fill(Infinity);
    this.add(first, bytes(first.codes));
  }

  add(block, codes) {
    const start = this.words.length;
    this.codes.set(new this.codes.constructor(codes), start * this.d);
    for (const name of PER_WORD) this[name].set(floats(block[name] ?? ""), start);
    for (const word of block.words) {
      if (!this.rows.has(word)) this.rows.set(word, this.words.length);
      this.words.push(word);
    }
    this.folded = null;
  }

  // In lower case first, then as typed, then in any other case. Undefined if there is no row.
  find(token) {
    this.folded ??= new Map(this.words.map((word, row) => [fold(word), row]).reverse());
    const lower = token.toLocaleLowerCase(this.dotless ? "tr" : "en");
    const noun = token.includes("ß") ? token[0].toUpperCase() + lower.slice(1) : token; // "Maßen" is not "massen"
    return this.rows.get(lower) ?? this.rows.get(token) ?? this.rows.get(noun) ?? this.folded.get(fold(lower)) ?? this.folded.get(fold(token));
  }

  // A token's row, and the word to show for it: "The" becomes "the", but "Straße" not "strasse".
  lookUp(token) {
    const [row, lower] = [this.find(token), token.toLowerCase()];
    if (row === undefined) return { word: lower };
    return { row, word: this.words[row].toLowerCase() === lower ? this.words[row] : token };
  }

  has(token) {
    return this.find(token) !== undefined;
  }

  // sum += amount * v_row
  addTo(sum, row, amount) {
    const { codes, columnScales, d } = this;
    const scale = amount * this.rowScales[row];
    for (let i = 0, at = row * d; i < d; i++) sum[i] += scale * columnScales[i] * codes[at + i];
    return sum;
  }

  // The n words at the smallest angle to a unit vector, as [row, cosine]. No cosine can have risen by
  // more than the vector has moved since the last call, so most words are ruled out without reading them.
  nearest(direction, n) {
    const { codes, norms, rowScales, ceilings, d } = this;
    const scaled = direction.map((x, i) => x * this.columnScales[i]);
    const moved = this.last ? norm(minus(direction, this.last)) + 1e-6 : 0;
    const best = [];
    let least = -Infinity;
    this.last = direction;
    for (let row = 0; row < norms.length; row++) {
      if (!norms[row] || (ceilings[row] += moved) < least) continue;
      let sum = 0;
      for (let i = 0, at = row * d; i < d; i++) sum += scaled[i] * codes[at + i];
      if ((ceilings[row] = (sum * rowScales[row]) / norms[row]) <= least) continue;
      best.push([row, ceilings[row]]);
      best.sort((x, y) => y[1] - x[1]).splice(n);
      if (best.length === n) least = best[n - 1][1];
    }
    return best;
  }
}
