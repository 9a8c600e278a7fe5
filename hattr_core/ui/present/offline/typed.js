// From typed text to a use. The app has a tagger for sentences; the file makes do with word lists.

import { straighten } from "./words.js";

const WORD = /[\p{L}\p{N}]+(?:['-][\p{L}\p{N}]+)*/gu;
const oneOf = (words) => new RegExp(`^(${words.trim().split(/\s+/).join("|")})$`, "i");
const OPENER = oneOf("a an the \\d+");
const FUNCTION_WORD = oneOf("a an the very too so not quite rather really how is was i you he she it we they this that");
const LINK = oneOf("is are was were be been am (seem|look|sound|taste|smell|turn)(s|ed)? feels? felt gets? got grew became");
const DEGREE = oneOf("very too so not quite rather really how still pretty far much more most less \\w+ly");
// Words that stand for no property here, though the dictionary has many of them as adjectives.
const SKIPPED = oneOf(`
  i a an the so while will behind and or but as at by for to such some any no all both each every either neither much many
  more most few less least other another same own only very just still even pretty about above after away back down in inside
  off on out outside over through under up like here there now today tonight enough well first second last next one two three
  four five six seven eight nine ten hundred (twen|thir|for|fif|six|seven|eigh|nine)ty\\S* won left made kept heard lay laid
  lost struck held spent said broke gone built given paid sold found got done set cut go
`);

// Give {adjective, noun, parts}, or null. `parts` are a sentence's, around its adjective; a bare phrase has none.
export function useIn(typed, lexicon) {
  const marked = typed.normalize("NFKC").replace(/\s+/g, " ");
  const mark = /\[(?=[^\]]*\p{L})([\p{L}\p{N}_'’ /.-]{1,60})\]/u.exec(marked);
  const text = mark ? marked.slice(0, mark.index) + mark[1] + marked.slice(mark.index + mark[0].length) : marked;
  const all = [...straighten(text).matchAll(WORD)];
  const bare = all.map(([word]) => word).slice(all.length === 3 && OPENER.test(all[0][0]) ? 1 : 0);
  if (bare.length === 2 && isBarePhrase(bare, lexicon) && (!mark || mark[1] === bare[0])) {
    const [adjective, noun] = bare.every((word) => /^\p{Lu}/u.test(word)) ? bare : bare.map((word) => word.toLowerCase());
    return { adjective, noun };
  }
  const isListed = (word, list) => list.has(word) || (!lexicon.nouns.has(word) && list.has(lexicon.positive(word)));
  const isAdjective = (word) => !SKIPPED.test(word) && isListed(word.toLowerCase(), lexicon.adjectives);
  const isPlain = (word) => isAdjective(word) && !/..(ed|ing)$/.test(word) && isListed(word.toLowerCase(), lexicon.mostly_adjectives);
  const chosen = mark ?? all.find(([word]) => isPlain(word)) ?? all.find(([word]) => isAdjective(word));
  if (!chosen) return null;
  const adjective = chosen.at(-1);
  const parts = [text.slice(0, chosen.index), adjective, text.slice(chosen.index + adjective.length)];
  // The word described is the noun or compound that follows any other adjectives, or else the word before a linking verb.
  const following = parts[2].split(/[^\p{L} -]/u)[0].match(WORD) ?? [];
  const isNoun = (word) => word && !SKIPPED.test(word) && lexicon.nouns.has(lexicon.singular(word.toLowerCase()));
  const rest = following.slice(following.findIndex((word) => !isPlain(word)));
  const next = rest.at(rest.every((word) => isNoun(word) && /..[^s]$/.test(word)) ? -1 : 0);
  const preceding = straighten(parts[0]).replaceAll("n't", "").replace(/'(s|re|m)\b/g, " is").match(WORD) ?? [];
  const link = preceding.findLastIndex((word) => !DEGREE.test(word));
  const noun = (isNoun(next) ? next : LINK.test(preceding[link]) && preceding[link - 1]) || "";
  return { adjective: adjective.toLowerCase(), noun: noun.toLowerCase(), parts };
}

// As `_is_bare_phrase` in model/typed.py.
function isBarePhrase(words, { adjectives, nouns, mostly_adjectives }) {
  const [first, second] = words.map((word) => word.toLowerCase());
  if (FUNCTION_WORD.test(first.split("'")[0])) return adjectives.has(first) && !adjectives.has(second);
  return adjectives.has(first) || ((nouns.has(second) || !second.endsWith("ed")) && !mostly_adjectives.has(second));
}
