// Dice, in the one notation that the build writes: 2d6+1, 1d4x10, d66, 4dF, 4d6kh3, 1d6!, 1d6r1, 5d6>=5, 2d6-2 (min 1).

/** @typedef {{ notation: string, label: string, totals: [number, number][] }} Die */

const TERM =
  /([-+]?)(?:(\d*)d(\d+|F)(?:r([<>]?)=?(\d+))?(!\d*)?(?:k([hl])(\d+))?(?:([<>])=(-?\d+))?(?:x(\d+))?|(\d+))/g;
const BOUND = / \((min|max) (-?\d+)\)/g;
const USUAL_EXPLOSIONS = 9;

export const below = (/** @type {number} */ limit) => Math.floor(Math.random() * limit);
export const sum = (/** @type {number[]} */ numbers) => numbers.reduce((total, number) => total + number, 0);

/** With a true minus sign. @param {number | string} value */
export const signed = (value) => (typeof value === "number" ? String(value).replace("-", "−") : value);

/** @param {[number, number][]} ranges @param {number} number */
export const within = (ranges, number) => ranges.some(([low, high]) => low <= number && number <= high);

/**
 * One die's faces: more than one if it explodes.
 * @param {string} sides
 * @param {number} explosions
 */
function throwDie(sides, explosions) {
  if (sides === "F") return [below(3) - 1];
  const faces = [below(Number(sides)) + 1];
  while (faces.at(-1) === Number(sides) && faces.length <= explosions) faces.push(below(Number(sides)) + 1);
  return faces;
}

/**
 * Gives the total, and the faces that made it.
 * @param {string} notation
 */
export function rollDice(notation) {
  /** @type {number[]} */
  const faces = [];
  let total = 0;
  const terms = notation.replace(BOUND, "").matchAll(TERM);
  for (const [, sign, count, sides, past, again, explodes, end, keep, way, target, times, constant] of terms) {
    let value = Number(constant);
    if (sides) {
      const explosions = explodes ? Number(explodes.slice(1) || USUAL_EXPLOSIONS) : 0;
      const isRerolled = (/** @type {number} */ face) =>
        past === ">" ? face >= Number(again) : past ? face <= Number(again) : face === Number(again);
      // With no count, each digit is a die.
      const dice = (count ? Array(Number(count)).fill(sides) : [...sides]).map((each) => {
        let die;
        do die = throwDie(each, explosions);
        while (isRerolled(die[0]));
        return die;
      });
      const succeeds = (/** @type {number} */ face) => (way === ">" ? face >= Number(target) : face <= Number(target));
      const scores = dice.map((die) => (way ? die.filter(succeeds).length : sum(die)));
      const kept = keep ? scores.toSorted((a, b) => (end === "h" ? b - a : a - b)).slice(0, Number(keep)) : scores;
      value = (count ? sum(kept) : Number(scores.join(""))) * Number(times ?? 1);
      faces.push(...dice.flat());
    }
    total += sign === "-" ? -value : value;
  }
  for (const [, end, bound] of notation.matchAll(BOUND)) {
    total = end === "min" ? Math.max(total, Number(bound)) : Math.min(total, Number(bound));
  }
  return { total, faces };
}

/**
 * The total that someone typed for a die, or null if it cannot show that. Many dice print their top face as 0 or 00.
 * @param {string} text
 * @param {Die} die
 */
export function typedTotal(text, die) {
  const written = text.trim().replace("−", "-");
  if (!/^[-+]?\d+$/.test(written)) return null;
  if (within(die.totals, Number(written))) return Number(written);
  return Number(written) === 0 && /^1d10+$/.test(die.notation) ? Math.max(...die.totals.flat()) : null;
}
