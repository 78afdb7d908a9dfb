// Keeps the second half of a double tap from pressing whatever the first half put under the thumb.

const DOUBLE_TAP = 450; // Milliseconds.
const ACTS = "button:not(.repeats), [role=button], [data-table] tbody, .found a";

/** A button that is only marked as disabled keeps the focus, which a truly disabled one would drop. @param {Event} event */
function refuse(event) {
  if (!(/** @type {Element} */ (event.target).closest?.("[aria-disabled=true]"))) return false;
  event.preventDefault();
  event.stopImmediatePropagation();
  return true;
}

/** The whole page rests, since a tap may open a tray or uncover anything. A key does not rest it. @param {MouseEvent} event */
function restAfter(event) {
  if (refuse(event) || !event.detail || !(/** @type {Element} */ (event.target).closest?.(ACTS))) return;
  document.body.ariaDisabled = "true";
  setTimeout(() => document.body.removeAttribute("aria-disabled"), DOUBLE_TAP);
}

addEventListener("click", restAfter, { capture: true });
// Or the second tap would open a picker or the keyboard.
addEventListener("mousedown", (event) => document.body.ariaDisabled && refuse(event), { capture: true });
