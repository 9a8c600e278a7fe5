// Vectors, composition and selection for one use, as `Model.explain` in model/space.py.

import { argmax, dense, rounded, times } from "./arrays.js";
import { COMPOSITIONS, METHODS } from "./methods.js";
import { Smoothed } from "./smoothed.js";
import { fill } from "./wording.js";
import { Words } from "./words.js";

export const SIDES = ["adjective", "noun"];

export class Model {
  // The arguments are the bytes of charts/slides/audience.py's pack.
  static async open(tables, weights) {
    const text = new Blob([tables]).stream().pipeThrough(new DecompressionStream("gzip"));
    return new Model(await new Response(text).json(), weights.buffer);
  }

  constructor(tables, weights) {
    const { settings, triples, learned } = tables;
    const smoothed = learned && new Smoothed(learned, weights, settings.attributes);
    Object.assign(this, { settings, triples, smoothed, words: new Words(tables) });
  }

  explain(use) {
    const { settings, smoothed } = this;
    const { compose, takesPairStep } = settings;
    const [adjective, noun] = SIDES.map((side) => this.words.lookUp(side, use[side]));
    const vectors = { adjective: times(this.vector("adjective", adjective), Number(adjective.passes)), noun: this.vector("noun", noun) };
    vectors[compose] ??= this.composed(vectors, adjective, noun);
    let [scores, selected, found] = [vectors[compose], this.select(vectors[compose], compose), null];
    const parts = takesPairStep ? use.parts : undefined;
    const isCommon = !parts || (noun.lemma && parts.join("").includes(noun.lemma.slice(0, 4)));
    const words = Object.entries(isCommon ? { adjective, noun } : { adjective });
    if (smoothed) {
      const [first, second] = use.parts?.slice(1) ?? [use.adjective, use.noun];
      const step = smoothed.read(adjective, noun, parts, /^\p{Lu}.*\p{Ll}/u.test(first) && /^\s*\p{Lu}/u.test(second));
      found = smoothed.interpret(step, takesPairStep ? step.selected : selected, words.every(([, word]) => word.known));
      if (takesPairStep) {
        const overrules = step.selected.includes(true)
          ? argmax(step.probabilities) !== argmax(scores)
          : ["idiom", "name"].includes(found.absence) || selected.includes(true);
        if (overrules) vectors.pair = step.probabilities.map((each) => rounded(each, 1));
        [scores, selected] = [step.probabilities, step.selected];
      }
    }
    const unknown = words.filter(([, word]) => word.typed && !word.known).map(([side, word]) => `the ${side} “${word.typed}”`);
    const [phrase, typed] = ["lemma", "typed"].map((form) => `${adjective[form]} ${noun[form]}`.trim());
    const shared = { ...settings.arguments, adjective: adjective.lemma, noun: noun.lemma, typed, unknown: unknown.join(" or ") };
    Object.assign(shared, { Adjective: capitalised(adjective.lemma), Phrase: capitalised(phrase), here: use.parts ? settings.sentences.here : "" });
    const answer = this.names(scores, selected);
    const component = (kind, name) => vectors[kind][settings.attributes.indexOf(name)];
    const say = (code, given) => fill(settings.sentences[code], { ...shared, ...given });
    return { adjective, noun, parts: use.parts, settings, smoothed, vectors, answer, found, shared, component, say };
  }

  vector(side, word) {
    return this.smoothed?.vector(side, word) ?? word.counts;
  }

  composed(vectors, adjective, noun) {
    const { compose, attributes, isJoint } = this.settings;
    if (isJoint) return dense((adjective.passes && this.triples[`${adjective.american} ${noun.american}`]) || [], attributes.length);
    return vectors.adjective.map((value, index) => rounded(COMPOSITIONS[compose](value, vectors.noun[index]), 9));
  }

  select(vector, kind) {
    const passes = METHODS[this.settings.method].test(vector, this.settings.limits[kind]);
    return vector.map((value) => value > 0 && passes(value));
  }

  // The selected attributes: best first, ties alphabetical.
  names(scores, selected) {
    const { attributes } = this.settings;
    const score = (name) => scores[attributes.indexOf(name)];
    return attributes.filter((_, index) => selected[index]).sort().sort((a, b) => score(b) - score(a));
  }
}

const capitalised = (text) => text.replace(/^./u, (first) => first.toUpperCase());
