// Keeps the second half of a double tap from pressing whatever the first half put under the thumb.

const DOUBLE_TAP = 450; // Milliseconds.

// A button that is only marked as disabled keeps the focus, which a truly disabled one would drop.
addEventListener(
  "click",
  (event) => {
    if (!(/** @type {Element} */ (event.target).closest?.("[aria-disabled=true]"))) return;
    event.preventDefault();
    event.stopPropagation();
  },
  { capture: true },
);

/**
 * Rests every control in `area` for a moment, unless the press came from the keyboard.
 * @param {Event} event
 * @param {Element} area
 */
export function restAfter(event, area) {
  if (!(event instanceof MouseEvent && event.detail)) return;
  area.ariaDisabled = "true";
  setTimeout(() => area.removeAttribute("aria-disabled"), DOUBLE_TAP);
}
