// The deck as a file. A phrase from the audience is put together from the vocabulary in the file,
// which holds each word's vector and what the model selected for each pair.

const { slides, vocabulary } = JSON.parse(document.getElementById("talk").textContent);
let unpacked;

new Deck(document.body, slides, lookUp, false);

async function lookUp(text) {
  const typed = text.normalize("NFKC").toLowerCase().replace(/[.!?]+$/, "").match(/[^\s,;"“”]+/g) ?? [];
  if (typed.length === 3 && ["a", "an", "the"].includes(typed[0])) typed.shift();
  if (typed.length !== 2) return { problem: "Type one adjective and one noun, such as hot soup." };
  const prepared = slides.find((slide) => !slide.badge && slide.title === typed.join(" "));
  if (prepared) return { slide: prepared };
  if (!vocabulary) return { problem: "A new phrase needs the hattr app: this file has only the talk’s." };

  unpacked ??= Promise.all([
    unpack(vocabulary.words).then((content) => content.json()),
    unpack(vocabulary.selections).then((content) => content.arrayBuffer()),
  ]);
  const [{ adjective: adjectives, noun: nouns }, selections] = await unpacked;
  const places = [adjectives, nouns].map((words, side) => {
    const lemma = new Map(vocabulary.lemmas[side]).get(typed[side]) ?? typed[side];
    const inflected = words.findIndex(({ forms }) => forms.includes(lemma));
    return inflected >= 0 ? inflected : words.findIndex(({ word }) => word === lemma);
  });
  if (places.includes(-1)) {
    return {
      problem:
        `“${typed[places.indexOf(-1)]}” needs the hattr app. This file has ${number(adjectives.length)} ` +
        `adjectives and ${number(nouns.length)} nouns.`,
    };
  }
  const size = Math.ceil(vocabulary.attributes.length / 8);
  const bits = new Uint8Array(selections, (places[0] * nouns.length + places[1]) * size, size);
  const selected = vocabulary.attributes.filter((_, place) => bits[place >> 3] & (128 >> place % 8));
  const slide = pairSlide(adjectives[places[0]], nouns[places[1]], selected);
  return { slide: { ...slide, title: typed.join(" ") } };
}

function pairSlide(adjective, noun, selected) {
  const { attributes, compose, method, scales } = vocabulary;
  const operation = compose === "multiply" ? (a, b) => a * b : (a, b) => a + b;
  const composed = (part) => adjective[part].map((value, place) => operation(value, noun[part][place]));
  const values = composed("values");
  const both = {
    word: `${adjective.word} ${vocabulary.operator} ${noun.word}`,
    note: vocabulary.note,
    values,
    observed: composed("observed"),
    selected,
  };
  const valueOf = (name) => values[attributes.indexOf(name)];
  const chosen = [...selected].sort().sort((a, b) => valueOf(b) - valueOf(a));
  const names = leading([both, adjective, noun]);
  const phrase = `${adjective.word} ${noun.word}`;
  const head = chosen.slice(0, 4).join(", ").toUpperCase() + (chosen.length > 4 ? ", …" : "");
  return {
    names,
    columns: [
      column(adjective, names, scales.adjective, false),
      column(noun, names, scales.noun, false),
      column(both, names, scales[compose], true),
    ],
    answer: chosen.length ? `${head}(${noun.word}) = ${adjective.word}` : `No attribute for ${phrase}`,
    chosen,
    why: chosen.length ? `Selected by ${method}.` : `${method} selects nothing here.`,
    source: vocabulary.source,
  };
}

// As in the app, the vectors take turns to name their next largest, the composed one twice as often.
function leading(vectors) {
  const { attributes, rows } = vocabulary;
  if (attributes.length <= rows) return attributes;
  const turns = vectors.flatMap(({ values }, source) =>
    [...values.keys()]
      .sort((a, b) => values[b] - values[a])
      .slice(0, rows)
      .map((place, rank) => ({ place, turn: (values[place] ? 0 : rows) + rank / (source ? 1 : 2) })),
  );
  const places = new Set(turns.sort((a, b) => a.turn - b.turn).map(({ place }) => place));
  return [...places].slice(0, rows).map((place) => attributes[place]).sort();
}

function column({ word, note, values, observed, selected }, names, scale, answers) {
  const places = names.map((name) => vocabulary.attributes.indexOf(name));
  const longest = Math.max(scale, ...places.map((place) => values[place])) || 1;
  const cells = places.map((place, row) => ({
    length: values[place] / longest,
    solid: observed[place] / longest,
    label: number(values[place]),
    selected: selected.includes(names[row]),
  }));
  return { title: word, note, cells, answers };
}

function number(value) {
  if (value >= 100 || Number.isInteger(value)) return Math.round(value).toLocaleString("en");
  return value >= 1 ? value.toFixed(1) : value >= 0.005 ? value.toFixed(2) : "<0.01";
}

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip")));
}
