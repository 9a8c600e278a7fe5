// Fills in the sentences of model/wording.py, which the file embeds, and writes numbers as it does.

export function fill(sentence, given) {
  const write = (_, name, digits) => {
    if (typeof given[name] !== "number") return given[name];
    return digits ? fixed(given[name], Number(digits)) : number(given[name]);
  };
  return sentence.replace(/\{(\w+)(?::\.(\d)f)?\}/g, write).trimEnd();
}

export function listed(names, link) {
  return names.length > 1 ? `${names.slice(0, -1).join(", ")} ${link} ${names.at(-1)}` : names[0];
}

export function number(value) {
  if (value >= 100 || Number.isInteger(value)) return Number(fixed(value, 0)).toLocaleString("en");
  if (value >= 0.995) return fixed(value, 1);
  return value >= 0.005 ? fixed(value, 2) : "<0.01";
}

// A probability in per cent, not rounded to a certainty.
export function percent(exact) {
  const value = Number(exact.toFixed(9));
  if (value >= 99.5) return ">99%";
  if (value > 0.5) return `${fixed(value, 0)}%`;
  return value ? "<1%" : "0";
}

// As Python formats a number: `toFixed` rounds an exact half up, and Python to the even digit.
function fixed(value, digits) {
  const exact = value.toFixed(digits + 40);
  const isHalfAboveEven = /[02468]\.?50{39}$/.test(exact);
  return (isHalfAboveEven ? Number(exact.slice(0, -40)) : value).toFixed(digits);
}
