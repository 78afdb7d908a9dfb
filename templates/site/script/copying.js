// Copies a result, as one line of text.
import { el } from "./dom.js";
import { t } from "./words.js";

/**
 * Over plain HTTP there is no clipboard, so the text is selected for the reader to copy.
 * @param {string} text @param {HTMLElement} button @param {(box: HTMLElement) => void} show Puts that text on the page.
 */
export async function copyText(text, button, show) {
  try {
    await navigator.clipboard.writeText(text);
    button.textContent = t("Copied");
  } catch {
    const box = el("textarea", { readonly: "", rows: 4, "aria-label": t("The result, to copy") }, text);
    show(box);
    box.select();
  }
}
