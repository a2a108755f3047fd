// Every kind of figure but the board. Each is made with (parent, ask, kind), and has
// `show(content, look)` and `numbers()`. `ask` receives what the reader chooses in it.
import { Causes } from "./causes.js";
import { Cone } from "./cone.js";
import { Curve } from "./curve.js";
import { Energy } from "./energy.js";
import { Pairs } from "./pairs.js";
import { SentenceFigure } from "./sentence.js";
import { Smoothing } from "./smoothing.js";

export const KINDS = {
  pairs: Pairs,
  tokens: SentenceFigure,
  frequencies: SentenceFigure,
  weights: SentenceFigure,
  average: SentenceFigure,
  word2vec: SentenceFigure,
  curve: Curve,
  cone: Cone,
  smoothing: Smoothing,
  causes: Causes,
  energy: Energy,
};
