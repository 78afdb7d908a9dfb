// Every word that a script shows goes through here, as a whole sentence with named values, so it can be translated.

/** @typedef {Record<string, string | number>} Values */

/**
 * The kit's language, which the page loads first unless it is English.
 * @type {{ wordings: Record<string, string[]>, pluralForms: number[] } | undefined}
 */
const language = Reflect.get(globalThis, "rollpressWords");

/** @param {string} wording @param {Values} values */
function filled(wording, values) {
  return wording.replace(/\{(\w+)\}/g, (slot, name) => String(values[name] ?? slot));
}

/** @param {string} message @param {Values} values */
export function t(message, values = {}) {
  return filled(language?.wordings[message]?.[0] ?? message, values);
}

/**
 * The form that suits `values.count`.
 * @param {string} one
 * @param {string} many
 * @param {Values & { count: number }} values
 */
export function tn(one, many, values) {
  const forms = language?.wordings[one];
  if (!forms) return filled(values.count === 1 ? one : many, values);
  const count = Math.abs(values.count);
  const form = language.pluralForms[count < 100 ? count : 100 + (count % 100)] ?? forms.length;
  return filled(forms[Math.min(form, forms.length - 1)] ?? many, values);
}

/** A heading such as "Day", as it stands inside a sentence. German keeps its capital. @param {string} noun */
export const inASentence = (noun) => (/^de(-|$)/i.test(document.documentElement.lang) ? noun : noun.toLowerCase());

/** With the space after it. French has one before it too. */
export const colon = () => `${t(":")} `;
