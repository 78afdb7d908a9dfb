// The Undo button. It says what it would take back, since that may have been done on another page.
import { $ } from "./dom.js";
import { redo, undo, watch } from "./state.js";
import { t } from "./words.js";

const bar = $(".history");
$("[name=undo]", bar).onclick = undo;
$("[name=redo]", bar).onclick = redo;

watch((_, home) => {
  const [latest, undone] = [home.undo.at(-1), home.redo.at(-1)];
  $("[name=undo]", bar).ariaDisabled = latest ? null : "true";
  $("[name=redo]", bar).ariaDisabled = undone ? null : "true";
  const words = undone ? t("Undone: {what}", { what: undone.done }) : (latest?.done ?? "");
  if ($("p", bar).textContent !== words) $("p", bar).textContent = words;
});
