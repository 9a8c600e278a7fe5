// Attribute selection, as in model/selection.py. Each method marks the selected components.

import { largest, sum, times } from "./arrays.js";

const ENTROPY_NOISE = 1e-12;

export function select(vector, kind, { method, threshold, autoRules }) {
  const top = largest(vector);
  const [floor, share] = autoRules[kind];
  const middle = median(vector);
  const cut = method === "esel" ? eselCut(vector) : 0;
  const rules = {
    auto: (value) => value >= floor && value >= share * top,
    mpc: (value) => value === top,
    tsel: (value) => value >= threshold,
    msel: (value) => value > middle,
    esel: (value) => value > cut,
  };
  return vector.map((value) => value > 0 && rules[method](value));
}

// The largest component that ESel leaves unselected.
function eselCut(vector) {
  const ordered = [...vector].sort((a, b) => b - a);
  if (!ordered[1]) return 0;
  const whole = entropy(ordered);
  const rises = (value, place) =>
    ordered[place - 1] > value && entropy(ordered.slice(place)) > whole + ENTROPY_NOISE;
  return ordered.find(rises) ?? Infinity;
}

export function entropy(vector) {
  const shares = times(vector.filter(Boolean), 1 / sum(vector));
  return sum(shares.map((share) => -share * Math.log2(share)));
}

export function median(vector) {
  const ordered = [...vector].sort((a, b) => a - b);
  return (ordered[(ordered.length - 1) >> 1] + ordered[ordered.length >> 1]) / 2;
}
