// Picks the code and arguments of an explanation, as model/reasons.py does.

import { argmax, descending, largest } from "./arrays.js";
import { METHODS } from "./methods.js";
import { SIDES } from "./model.js";
import { listed, percent } from "./wording.js";

export function reason(result) {
  const { answer, found, settings, say } = result;
  if (!settings.takesPairStep || !result.adjective.passes) return byFigures(result);
  const hasSource = found.source && !(answer.length ? answer : [found.outside]).includes(found.source);
  const [code, given] = answer.length ? bySenses(result) : byAbsence(result);
  return [code, { ...given, use: say(hasSource ? "use with source" : "use", found), doubt: doubt(result) }];
}

export function verdict({ answer, settings, found, say }) {
  if (!found) return [];
  const hasSource = found.reading === "figurative" && found.source && !answer.includes(found.source);
  const reading = hasSource ? say("reading with source", found) : found.reading;
  if (settings.method !== "auto" && answer.length > 1) return [reading];
  return [reading, say("confidence", { confidence: percent(100 * found.confidence) })];
}

function doubt({ found, parts, shared, smoothed, say }) {
  if (shared.unknown) return say("not English");
  const [first, second] = found.live.map(({ attribute, isIdiom, probability }) => {
    const outcome = attribute ?? say(isIdiom ? "outcome: idiom" : "outcome: none");
    return say("live reading", { outcome, probability: percent(100 * probability) });
  });
  if (first) return say(parts ? "two readings in sentence" : "two readings", { first, second });
  if (found.confidence < smoothed.WEAK) return say(found.rival ? "weak with rival" : "weak", found);
  return Math.min(found.rivalProbability, 1 - found.confidence) >= smoothed.LIVE ? say("close", found) : "";
}

function bySenses({ adjective, noun, parts, answer, found, vectors, settings: { attributes }, smoothed, component, say }) {
  const [best] = answer;
  const names = descending(vectors.adjective).map((index) => attributes[index]);
  const live = found.live.map(({ attribute }) => attribute);
  const notable = names.filter((name) => component("adjective", name) >= smoothed.NOTABLE || live.includes(name));
  const others = notable.filter((name) => !answer.includes(name));
  const mentioned = [...new Set([...notable.filter((name) => [...answer, ...live].includes(name)), ...others])].slice(0, smoothed.MOST_SENSES);
  const senses = notable.filter((name) => mentioned.includes(name));
  const given = {
    answer: listed(answer, "and"),
    senses: listed(senses, "or"),
    describes: say(senses.includes(best) ? "usual sense" : "unusual sense"),
    suggested: attributes[argmax(vectors.multiply)],
  };
  if (!others.length || !adjective.known) return ["only sense", given];
  if (live.length) return ["likelier", given];
  if (parts) return ["sentence decides", given];
  if (!answer.includes(given.suggested)) return ["pair decides", given];
  if (noun.spellings.includes(best)) return ["noun names it", given];
  const needed = Math.max(smoothed.DECISIVE, ...senses.map((name) => component("noun", name)));
  return [component("noun", best) >= needed && answer.length === 1 ? "noun decides" : "with noun", given];
}

function byAbsence({ settings, smoothed, say, found: { absence, outside, reading } }) {
  const total = settings.attributes.length;
  const given = { total, outside, chosen: say(total > 1 ? "several chosen" : "one chosen", { total }) };
  if (absence) return [absence, given];
  if (smoothed.everyday.includes(outside)) return ["outside, named", { ...given, OUTSIDE: outside.toUpperCase() }];
  if (outside) return ["outside, guessed", given];
  return [reading === "literal" ? "outside" : "outside, figurative", given];
}

function byFigures(result) {
  const { answer, vectors, settings, component, say } = result;
  const { compose, method, attributes, sides, sign } = settings;
  const vector = vectors[compose];
  if (!largest(vector)) {
    if (!result.adjective.passes && sides.includes("adjective")) return ["filtered"];
    const empty = sides.filter((side) => !largest(vectors[side])).map((side) => (result[side].lemma ? `“${result[side].lemma}”` : say("a noun")));
    return empty.length && !settings.isJoint ? ["no hits", { empty: empty.join(" or ") }] : [`empty ${compose}`];
  }
  const [attribute] = answer;
  const [first, second, composed] = [...SIDES, compose].map((kind) => component(kind, attribute));
  const given = {
    ...METHODS[method].figures?.(vector, attributes.map((name) => answer.includes(name))),
    largest: largest(vector),
    best: attributes[argmax(vector)],
    count: answer.length,
    calculation: sign && attribute ? say("calculation", { attribute, first, sign, second, result: composed }) : "",
  };
  const selected = ["none", "one"][answer.length] ?? "several";
  const cases = [`${vector.filter(Boolean).length} non-zero`, `${selected} selected`, compose, "otherwise"];
  return [cases.map((each) => `${method}: ${each}`).find((code) => code in settings.sentences), given];
}
