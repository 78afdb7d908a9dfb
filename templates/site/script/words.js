// Every word that a script shows goes through here, as a whole sentence with named values, so it can be translated.

/** @typedef {Record<string, string | number>} Values */

/** @param {string} message @param {Values} values */
export function t(message, values = {}) {
  return message.replace(/\{(\w+)\}/g, (slot, name) => String(values[name] ?? slot));
}

/**
 * The form that suits `values.count`.
 * @param {string} one
 * @param {string} many
 * @param {Values & { count: number }} values
 */
export function tn(one, many, values) {
  return t(values.count === 1 ? one : many, values);
}
