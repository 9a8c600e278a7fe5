// From a typed phrase to its slide, as in talk.py and charts/slides/phrase_slides.py.

import { descending, sum } from "./arrays.js";
import { SIDES } from "./model.js";
import { number, percent, why } from "./reasons.js";

const OPENERS = /^(a|an|the|and|or|\d+|[-–—•·])$/;
const AROUND_A_WORD = /^['‚‹›`*_()[\]<>.!?:]+|['‚‹›`*_()[\]<>.!?:]+$/g;

// Give {slide}, or {problem} with what to tell the speaker instead.
export function reply(model, text) {
  const typed = typedWords(text);
  if (typed.length !== 2) return { problem: "Type one adjective and one noun, such as hot soup." };
  const words = SIDES.map((side, place) => model.lookUp(side, typed[place]));
  const missing = SIDES.map((side, place) => `the ${side} “${typed[place]}”`).filter((_, place) => !words[place]);
  if (missing.length) {
    return { problem: `This file does not have ${missing.join(" or ")}. Check the spelling, or ask the hattr app.` };
  }
  return { slide: phraseSlide(model.explain(...words)) };
}

// As tables/phrases.py reads one line.
function typedWords(text) {
  const folded = text.normalize("NFKC").toLowerCase().replace(/[’‘ʼ]/g, "'").replace(/[‐‑]/g, "-");
  const words = folded.split(/[\s,;|"“”„«»]+/).map((word) => word.replace(AROUND_A_WORD, "")).filter(Boolean);
  while (words.length > 2 && OPENERS.test(words[0])) words.shift();
  return words;
}

function phraseSlide(result) {
  const { adjective, noun, answer, deciding, settings, smoothed } = result;
  const names = leading(result);
  const words = SIDES.map((side) => {
    const { hits } = result[side];
    const note = settings.notes.word || (hits === 1 ? "1 hit" : `${number(hits)} hits`);
    return column(result, side, names, note, smoothed ? [] : result.selected[side]);
  });
  const steps = [...new Set([settings.compose, deciding])].map((kind) => {
    const note = kind === "pair" ? pairNote(result) : settings.notes[kind];
    return { ...column(result, kind, names, note, kind === deciding ? answer : []), answers: true };
  });
  return {
    title: `${adjective.typed} ${noun.typed}`,
    names,
    columns: [...words, ...steps],
    answer: headline(result),
    chosen: answer,
    tags: verdict(result),
    why: why(result),
    source: settings.source,
  };
}

// The vectors take turns to name their next largest, the deciding one twice as often.
function leading({ vectors, deciding, settings: { attributes, rows } }) {
  if (attributes.length <= rows) return attributes;
  const turns = [deciding, ...SIDES].flatMap((kind, source) =>
    descending(vectors[kind])
      .slice(0, rows)
      .map((place, rank) => ({ place, turn: (vectors[kind][place] ? 0 : rows) + rank / (source ? 1 : 2) })),
  );
  const places = new Set(turns.sort((a, b) => a.turn - b.turn).map(({ place }) => place));
  return [...places].slice(0, rows).map((place) => attributes[place]).sort();
}

function column({ adjective, noun, phrase, vectors, settings }, kind, names, note, selected) {
  const titles = {
    adjective: adjective.lemma,
    noun: noun.lemma,
    multiply: `${adjective.lemma} ⊙ ${noun.lemma}`,
    add: `${adjective.lemma} ⊕ ${noun.lemma}`,
    pattern: `${phrase} in one pattern`,
    pair: "pair step",
  };
  const values = names.map((name) => vectors[kind][settings.attributes.indexOf(name)]);
  const scale = settings.scales[kind];
  const longest = Math.max(scale, ...values) || 1;
  const cells = values.map((value, row) => ({
    length: value / longest,
    label: kind === "pair" ? percent(value) : number(value),
    selected: selected.includes(names[row]),
  }));
  return { title: titles[kind], note, cells, estimated: scale > 0, answers: false };
}

function pairNote({ answer, vectors }) {
  return answer.length ? "chance of each" : `no attribute: ${percent(Math.max(0, 100 - sum(vectors.pair)))}`;
}

function headline({ adjective, noun, phrase, answer, settings, smoothed, isParaphrased, interpretation: found }) {
  if (answer.length) {
    const shown = answer.length > 4 ? [...answer.slice(0, 4), "…"] : answer;
    return `${shown.join(", ").toUpperCase()}(${noun.lemma}) = ${adjective.lemma}`;
  }
  if (!isParaphrased || !found) return `No attribute for ${phrase}`;
  if (found.absence === "idiom") return "No attribute: an idiom";
  if (found.absence === "no property") return `No attribute: “${adjective.lemma}” names no property`;
  const among = `No attribute among these ${settings.attributes.length}`;
  return smoothed.everyday.includes(found.outside) ? `${among}: it is ${found.outside.toUpperCase()}` : among;
}

function verdict({ answer, settings, interpretation: found }) {
  if (!found) return [];
  const source = found.source && !answer.includes(found.source) ? `, from ${found.source}` : "";
  if (settings.method !== "auto" && answer.length > 1) return [found.reading + source];
  return [found.reading + source, `confidence ${percent(100 * found.confidence)}`];
}
