// An explanation in words, as in model/reasons.py and model/paraphrase.py.

const NOTABLE = 0.3; // of the scale: a word's component that is worth a mention
const MOST_SENSES = 3;

function why(result) {
  if (!result.isParaphrased) return arithmetic(result);
  const found = result.interpretation;
  const sentences = result.answer.length ? wordAnswer(result, found) : wordAbsence(result, found);
  return `${sentences} ${doubt(found, result.smoothed)}`.trim();
}

function doubt({ confidence, runnerUp, runnerUpChance }, { weak, close }) {
  if (runnerUp && confidence < weak) return `This is a weak guess: it could also be ${runnerUp}.`;
  return runnerUpChance >= close ? `It is a close call: it could also be ${runnerUp}.` : "";
}

function use({ reading, source }) {
  if (reading === "idiom") return "an idiom";
  return source ? `a figurative use, carried over from ${source}` : `a ${reading} use`;
}

function wordAnswer({ adjective, noun, answer, vectors, settings: { attributes }, smoothed }, found) {
  const isNotable = (side, name) => vectors[side][attributes.indexOf(name)] >= NOTABLE * smoothed.scale;
  const names = descending(vectors.adjective).map((place) => attributes[place]);
  const others = names.filter((name) => isNotable("adjective", name) && !answer.includes(name));
  const ending = `${listed(answer, "and")}: ${use(found)}.`;
  if (!others.length) return `${quoted(adjective.lemma)} describes ${listed(answer, "and")} here: ${use(found)}.`;
  const kept = [...answer, ...others].slice(0, MOST_SENSES);
  const opening = `${quoted(adjective.lemma)} can describe ${listed(names.filter((name) => kept.includes(name)), "or")}.`;
  if (vectors.pair || !isNotable("noun", answer[0])) return `${opening} Taken together, the two words mean ${ending}`;
  return `${opening} ${quoted(noun.lemma)} goes with ${answer[0]}, so here it is ${ending}`;
}

function wordAbsence({ adjective, phrase, settings }, found) {
  if (found.absence === "idiom") return `${quoted(phrase)} is an idiom: its words do not add up to its meaning.`;
  if (found.absence === "no property") {
    return `${quoted(adjective.lemma)} names no property here. It says what kind of thing is meant.`;
  }
  const subject = found.outside ? `${found.outside}, which is` : "a property";
  return `${quoted(phrase)} is about ${subject} outside the ${settings.attributes.length} chosen attributes: ${use(found)}.`;
}

function arithmetic(result) {
  const { answer, settings } = result;
  const vector = result.vectors[result.deciding];
  if (!largest(vector)) return whyEmpty(result);
  const top = number(largest(vector));
  if (settings.method === "auto") return whyAuto(result, vector);
  if (settings.method === "mpc") {
    const tie = answer.length > 1 ? `, which ${answer.length} attributes share` : "";
    return `MPC takes the largest component, ${top}${tie}.`;
  }
  if (settings.method === "tsel") {
    const short = answer.length ? "" : ` The largest is only ${top}.`;
    return `TSel takes the components that reach the threshold, ${settings.thresholdText}.${short}`;
  }
  if (settings.method === "msel") {
    const short = answer.length ? "" : " None is above it.";
    return `MSel takes the components above the median, ${number(median(vector))}.${short}`;
  }
  return whyEsel(result, vector);
}

function whyAuto({ answer, chances, vectors, settings, smoothed }, vector) {
  const best = (values) => settings.attributes[argmax(values)];
  if (settings.compose === "multiply") {
    return (
      `The product is largest for ${best(vectors.multiply)}, at ${number(largest(vectors.multiply))} of 100. ` +
      `The pair step turns it into probabilities, here at most ${fixed(largest(chances), 0)}%, for ${best(chances)}. ` +
      `Auto takes the likeliest outcome, which may be none of these, and any with ${percent(smoothed.likely)}.`
    );
  }
  const [floor, share] = settings.autoRules[settings.compose];
  const top = number(largest(vector));
  if (!answer.length) return `Even ${best(vector)} has only ${top}, where Auto asks for ${floor}.`;
  if (!share) return `Auto takes every component that reaches ${floor}.`;
  return `Auto takes the largest component, ${top}, since it reaches ${floor}, and any other with ${percent(share)} of it.`;
}

function whyEsel({ answer, settings }, vector) {
  const present = vector.filter(Boolean).length;
  if (present === 1) return "Only one component is above zero, so ESel falls back to MPC.";
  if (present === 2) {
    return (
      "ESel selects nothing from exactly two non-zero components: with one suppressed, " +
      "the other has no entropy. MPC takes the larger."
    );
  }
  const before = fixed(entropy(vector), 2);
  if (!answer.length) {
    return `ESel selects nothing: the entropy is ${before} bits, and suppressing the largest components never raises it.`;
  }
  const after = fixed(entropy(vector.filter((_, place) => !answer.includes(settings.attributes[place]))), 2);
  return `ESel: suppressing the selection raises the entropy from ${before} to ${after} bits.`;
}

function whyEmpty(result) {
  const { compose, filter } = result.settings;
  const sides = SIDES.includes(compose) ? [compose] : SIDES;
  if (!result.adjective.passes && sides.includes("adjective")) {
    return `The filter drops “${result.adjective.lemma}”: ${filter} never found it.`;
  }
  if (compose === "pattern") return "No pattern has both words in one hit. That is usual, and why the paper composes.";
  const empty = sides.filter((side) => !largest(result.vectors[side])).map((side) => `“${result[side].lemma}”`);
  if (empty.length) return `The chosen patterns never found ${empty.join(" or ")} with any of these attributes.`;
  return "The two words share no attribute, so their product is zero everywhere. Try ⊕.";
}

function listed(names, link) {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} ${link} ${names.at(-1)}` : names[0];
}

function capitalised(text) {
  return text[0].toUpperCase() + text.slice(1);
}

function quoted(text) {
  return `“${capitalised(text)}”`;
}

function number(value) {
  if (value >= 100 || Number.isInteger(value)) return Number(fixed(value, 0)).toLocaleString("en");
  if (value >= 1) return fixed(value, 1);
  return value >= 0.005 ? fixed(value, 2) : "<0.01";
}

function percent(share) {
  return `${fixed(100 * share, 0)}%`;
}

// As Python formats a number: `toFixed` rounds an exact half up, and Python to the even digit.
function fixed(value, digits) {
  const exact = value.toFixed(digits + 40);
  const isHalfAboveEven = /[02468]\.?50{39}$/.test(exact);
  return (isHalfAboveEven ? Number(exact.slice(0, -40)) : value).toFixed(digits);
}
