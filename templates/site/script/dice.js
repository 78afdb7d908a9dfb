// @ts-nocheck
// Dice, in the one notation that the build writes: 2d6+1, 1d4x10, d66, 4dF, 4d6kh3.

export const below = (limit) => Math.floor(Math.random() * limit);
export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
export const signed = (value) => (typeof value === "number" ? String(value).replace("-", "−") : value);
export const within = (ranges, number) => ranges.some(([low, high]) => low <= number && number <= high);

// Gives the total, and the faces that made it.
export function rollDice(notation) {
  const terms = /([-+]?)(?:(\d*)d(\d+|F)(?:k([hl])(\d+))?(?:x(\d+))?|(\d+))/g;
  const shown = [];
  let total = 0;
  for (const [, sign, count, sides, end, keep, times = 1, constant] of notation.matchAll(terms)) {
    let value = Number(constant);
    if (sides) {
      // With no count, each digit is a die.
      const face = () => (sides === "F" ? below(3) - 1 : below(count ? sides : sides[0]) + 1);
      const faces = Array.from({ length: count || sides.length }, face);
      const kept = keep ? faces.toSorted((a, b) => (end === "h" ? b - a : a - b)).slice(0, keep) : faces;
      value = (count ? sum(kept) : Number(faces.join(""))) * times;
      shown.push(...faces);
    }
    total += sign === "-" ? -value : value;
  }
  return { total, faces: shown };
}

// The total that someone typed for a die, or null if it cannot show that. Many dice print their top face as 0 or 00.
export function typedTotal(text, die) {
  const written = text.trim().replace("−", "-");
  const top = die.totals.at(-1)[1];
  if (!/^[-+]?\d+$/.test(written)) return null;
  if (within(die.totals, Number(written))) return Number(written);
  return Number(written) === 0 && /^1d10+$/.test(die.notation) ? top : null;
}
