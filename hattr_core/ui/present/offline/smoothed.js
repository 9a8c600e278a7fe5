// Word vectors, the pair step and the reading, as in model/smoothing/, for one use at a time.

import { argmax, dot, largest, rounded, softmax, sum, times } from "./arrays.js";
import { Encoder } from "./encoder.js";

export class Smoothed extends Encoder {
  constructor(learned, weights, attributes) {
    super(learned, weights);
    this.attributes = attributes;
    this.meanings = this.rows("names.meaning");
    this.wideOutcomes = this.rows("names.outcome").slice(0, this.wide.length);
  }

  vector(side, word) {
    const { NEUTRAL } = this;
    const { vector, meaning } = this.encode(...this.marked("", word.american, "", this[side.toUpperCase()]));
    if (side === "adjective") {
      const { ranked, own } = this.rank(meaning, word);
      return this.chosen([...vector, ...ranked.slice(0, -1), ...own], this.SCALE);
    }
    if (this.UNINFORMATIVE.includes(word.lemma)) vector.fill(NEUTRAL);
    return this.chosen([...vector, ...this.fits([...vector, NEUTRAL, NEUTRAL]), ...this.ownFit(word)], this.SCALE);
  }

  // Read a use in the `parts` of its sentence or, without them, as a bare phrase.
  read(adjective, noun, parts, hasCapitals) {
    const { NONE, IDIOM, LIKELY } = this;
    const encode = (text = ["", adjective.american, noun.american]) => this.encode(...this.marked(...text, this.ADJECTIVE));
    const [encoded, name] = [encode(parts), hasCapitals ? encode().name[0] : 0];
    const asName = name > 0.5 ? name : 0;
    const outcomes = times(encoded.outcome, 1 - asName);
    outcomes[NONE] += asName;
    const first = argmax(outcomes);
    const second = argmax(outcomes.map((each, at) => (at < NONE && at !== first ? each : 0)));
    const meant = first < NONE && outcomes[second] >= this.SECOND && encoded.both[0] >= this.BOTH ? [first, second] : [first];

    const { ranked, own } = this.rank(encoded.meaning, adjective);
    const fits = [...this.fits(outcomes.slice(0, IDIOM)), outcomes[NONE] + outcomes[IDIOM]];
    const wide = softmax(ranked.map((probability, at) => Math.log(probability * fits[at] ** this.FIT)));
    const fitted = this.ownFit(noun).map((fit, at) => fit * own[at]);
    const byName = times([...wide.slice(0, -1), ...fitted], 1 - Math.max(outcomes[IDIOM], asName));
    const marks = [...wide.slice(0, -1).map((each) => each >= Math.min(largest(wide), LIKELY)), ...fitted.map((each) => each >= this.FLOOR)];
    const probabilities = this.chosen([...outcomes.slice(0, NONE), ...byName], adjective.passes ? 100 : 0);
    const clear = Math.min(largest(probabilities), 100 * LIKELY);
    const isMeant = (column, at) =>
      column < NONE ? meant.includes(column) : marks[column - NONE] && first !== IDIOM && !asName && probabilities[at] >= clear;
    const selected = this.columns.map((column, at) => probabilities[at] > 0 && isMeant(column, at));
    return { ...encoded, probabilities, selected, outcomes, first, meant, ranked, isName: asName > 0 };
  }

  // As `interpret`, `live_readings` and `name_outside` in interpretation.py.
  interpret(step, selected, isEnglish) {
    const { attributes, everyday, NONE, IDIOM } = this;
    const { outcomes, first, meant, ranked, isName } = step;
    const [probabilities, isAnswered] = [times(step.probabilities, 0.01), selected.includes(true)];
    const probability = isAnswered ? dot(probabilities, selected) : 1 - sum(probabilities);
    const confidence = rounded(Math.min(Math.max(probability, 0), 1) * (isEnglish ? 1 : this.UNKNOWN), 3);
    const absence = isName ? "name" : first === IDIOM ? "idiom" : "";
    const reading = absence || (step.figurative[first] > this.FIGURATIVE ? "figurative" : "literal");
    const source = (["figurative", "idiom"].includes(reading) && largest(step.source) >= this.SURE_SOURCE && everyday[argmax(step.source)]) || "";

    const leftOut = everyday.filter((name) => !attributes.includes(name));
    let outside = !isAnswered && leftOut.includes(everyday[first]) ? everyday[first] : "";
    const names = [...attributes, ...leftOut];
    const others = names.map((name, at) => (selected[at] || name === outside ? 0 : (probabilities[at] ?? outcomes[everyday.indexOf(name)])));
    const rival = { rival: largest(others) ? names[argmax(others)] : "", rivalProbability: rounded(largest(others), 3) };
    const guess = argmax(ranked.slice(0, -1));
    if (!outside && reading === "literal" && ranked[guess] >= this.LIKELY && !names.includes(this.wide[guess])) outside = this.wide[guess];

    const second = argmax(outcomes.map((each, at) => (meant.includes(at) ? 0 : each)));
    const together = sum([...meant, second].map((at) => outcomes[at]));
    const isAmbiguous = !isName && together >= this.TOGETHER && Math.min(outcomes[second], 1 - confidence) >= this.LIVE;
    const live = (isAmbiguous ? [meant, [second]] : []).map((indices) => ({
      attribute: everyday[indices[0]],
      isIdiom: indices[0] === IDIOM,
      probability: rounded(sum(indices.map((at) => outcomes[at])), 3),
    }));
    const namesNoProperty = first === NONE && step.source[this.NO_PROPERTY] >= 0.5;
    return { confidence, reading, source, absence: absence || (namesNoProperty && "no property"), outside, live, ...rival };
  }

  // Probabilities for the wide attributes and then none, and an adjective's strengths for own ones.
  rank(meaning, adjective) {
    const logits = times([...this.meanings.map((name) => dot(meaning, name)), this.NO_NAME], this.SHARPNESS);
    const top = largest(logits);
    const [own, shares] = [logits.splice(this.wide.length, this.own.length), this.ownShares(adjective)];
    return { ranked: softmax(logits), own: own.map((logit, at) => Math.max(Math.exp(logit - top), shares[at])) };
  }

  fits(outcomes) {
    return this.wideOutcomes.map((name) => dot(outcomes, name));
  }

  ownFit(noun) {
    return this.ownShares(noun).map((share) => this.NEUTRAL + (1 - this.NEUTRAL) * share);
  }

  ownShares({ counts }) {
    return this.own.map((name) => counts[this.attributes.indexOf(name)] / (largest(counts) + 1));
  }

  // From the everyday, wide and own columns to the chosen attributes, on a scale.
  chosen(all, scale) {
    return this.columns.map((column) => (all[column] >= this.TRACE ? rounded(scale * all[column], 4) : 0));
  }
}
