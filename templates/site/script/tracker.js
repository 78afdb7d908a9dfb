// Shows each usage die's party, and takes the referee's changes to it.

import { asCount } from "./counters.js";
import { below } from "./dice.js";
import { $, $$, el } from "./dom.js";
import { writeLog } from "./log.js";
import { applyRoll, nameOf, newMember, resize, sizeOf, standing, stepDie, stepped, trackOf } from "./party.js";
import { newKey } from "./state.js";
import { changeTracked, loadTracked, watchTracked } from "./tracked.js";
import { colon, t } from "./words.js";

/** @import { Member, Track, UsageDie } from "./party.js" */

/** @param {UsageDie} die @param {Member} shown @param {(member: Member, track: Track) => string | undefined} edit */
function changeMember(die, shown, edit) {
  changeTracked((state) => {
    const track = trackOf(state, die);
    const member = track.party.find(({ id }) => id === shown.id);
    return member && edit(member, track);
  });
}

/** @param {UsageDie} die @param {Member} member */
function showSizes(die, member) {
  const [size, cap, name] = [sizeOf(die, member.size), sizeOf(die, member.cap), nameOf(member)];
  /** @param {string} sign @param {string} label @param {number} steps */
  const stepButton = (sign, label, steps) => {
    const onclick = () => changeMember(die, member, (own) => stepDie(own, die, steps));
    const isStuck = stepped(member, die, steps) === size;
    return el("button", { class: "repeats", "aria-label": label, "aria-disabled": isStuck && "true", onclick }, sign);
  };
  /** @param {import("./party.js").Size} each */
  const showSize = (each) =>
    el("span", { class: each.sides > cap.sides && "beyond", "aria-current": each === size && "true" }, each.label);
  return el(
    "div",
    { class: "steps" },
    stepButton("−", t("Step down: {name}", { name }), -1),
    die.sizes.toReversed().map(showSize),
    stepButton("+", t("Step up: {name}", { name }), 1),
  );
}

/** @param {UsageDie} die @param {Member} member @param {string} tally */
function showTally(die, member, tally) {
  const values = { name: nameOf(member), tally };
  /** @param {Member} own */
  const count = (own) => asCount(own.tallies[tally]);
  /** @param {string} sign @param {string} label @param {number} amount */
  const button = (sign, label, amount) => {
    const onclick = () =>
      changeMember(die, member, (own) => {
        own.tallies[tally] = asCount(count(own) + amount);
        return t("{name}: {tally} is now {count}.", { ...values, count: count(own) });
      });
    return el(
      "button",
      { class: "repeats", "aria-label": label, "aria-disabled": count(member) + amount < 0 && "true", onclick },
      sign,
    );
  };
  return el(
    "div",
    { class: count(member) ? "tally some" : "tally" },
    button("−", t("Less {tally}: {name}", values), -1),
    el("span", {}, el("b", {}, String(count(member))), " ", tally),
    button("+", t("More {tally}: {name}", values), 1),
  );
}

/**
 * The cap and provisioning are apart, so that correcting the one feeds nobody.
 * @param {UsageDie} die
 * @param {Member} member
 */
function showSupplies(die, member) {
  const [cap, name] = [sizeOf(die, member.cap), nameOf(member)];
  const options = die.sizes
    .filter(({ sides }) => sides)
    .map((each) =>
      el("option", { value: each.sides, selected: each === cap }, t("Full at {size}", { size: each.label })),
    );
  const caps = el("select", { "aria-label": t("Largest die: {name}", { name }) }, options);
  caps.onchange = () =>
    changeMember(die, member, (own) => {
      own.cap = Number(caps.value);
      return t("{name}: now full at {size}.", { name, size: sizeOf(die, own.cap).label });
    });
  const provision = () =>
    changeMember(die, member, (own) => {
      resize(own, sizeOf(die, own.cap).sides);
      return t("{name}: provisioned to {size}.", { name, size: sizeOf(die, own.cap).label });
    });
  return [caps, el("button", { "aria-label": t("Provision {name}", { name }), onclick: provision }, t("Provision"))];
}

/** @param {UsageDie} die @param {Member} member */
function showMember(die, member) {
  const name = nameOf(member);
  const remove = () => {
    changeMember(die, member, (own, track) => {
      track.party = track.party.filter((other) => other !== own);
      return t("Removed {name}.", { name });
    });
    $("[name=undo]").focus({ preventScroll: true });
  };
  const typed = el("input", {
    inputmode: "numeric",
    autocomplete: "off",
    placeholder: t("Your roll"),
    "aria-label": t("Real roll: {name}", { name }),
    disabled: !member.size,
  });
  const tallies = [...new Set([...die.tallies, ...Object.keys(member.tallies)])];
  return el(
    "li",
    { class: !member.size && "empty", "data-member": member.id },
    el("div", { class: "who" }, el("strong", {}, name), el("small", {}, standing(member, die))),
    typed,
    el("button", { class: "quiet remove", "aria-label": t("Remove {name}", { name }), onclick: remove }, t("Remove")),
    showSizes(die, member),
    el(
      "div",
      { class: "supplies" },
      showSupplies(die, member),
      tallies.map((tally) => showTally(die, member, tally)),
    ),
  );
}

/** @param {HTMLElement} section @param {Member} member */
const rowOf = (section, member) => $$("li", section).find((row) => row.dataset.member === member.id);

/**
 * Only a row that has changed is drawn again, and it keeps its focus and typing.
 * @param {HTMLElement} section
 * @param {UsageDie} die
 * @param {Track} track
 */
function showParty(section, die, track) {
  const list = $(".party", section);
  const focused = document.activeElement;
  const focusedRow = list.contains(focused) ? focused?.closest("li") : null;
  /** @param {Element} row */
  const controls = (row) => $$("button, select, input", row);
  const rows = track.party.map((member) => {
    const [old, row] = [rowOf(section, member), showMember(die, member)];
    if (old?.isEqualNode(row)) return old;
    if (!old) return row;
    const place = old === focusedRow ? controls(old).indexOf(/** @type {HTMLElement} */ (focused)) : -1;
    /** @type {HTMLInputElement} */ ($("input", row)).value = /** @type {HTMLInputElement} */ ($("input", old)).value;
    old.replaceWith(row);
    controls(row)[place]?.focus({ preventScroll: true });
    return row;
  });
  if (!rows.length)
    rows.push(el("li", { class: "subtitle" }, t("Add each member below, or leave the name empty for one shared die.")));
  if (rows.length !== list.children.length || rows.some((row, place) => row !== list.children[place])) {
    list.replaceChildren(...rows);
  }
  $(".turns", section).textContent = track.turns ? t("{turn} {number}", { turn: die.turn, number: track.turns }) : "";
  $("[name=roll]", section).ariaDisabled = track.party.length ? null : "true";
  const canGrow = track.party.some((member) => stepped(member, die, 1) !== sizeOf(die, member.size));
  $("[name=raise]", section).ariaDisabled = canGrow ? null : "true";
}

/**
 * Null if the die cannot show it. A d10 or d100 prints its top face as 0 or 00.
 * @param {string} typed
 * @param {number} sides
 */
function typedFace(typed, sides) {
  const face = /^0+$/.test(typed) && /^10+$/.test(String(sides)) ? sides : Number(typed);
  return /^\d+$/.test(typed) && face >= 1 && face <= sides ? face : null;
}

/**
 * Rolls for everyone, but takes any roll that was typed.
 * @param {HTMLElement} section
 * @param {UsageDie} die
 */
function rollTurn(section, die) {
  const fault = $(".fault", section);
  fault.textContent = "";
  changeTracked((state) => {
    const track = trackOf(state, die);
    track.turns += 1;
    for (const member of track.party) {
      const { sides, label } = sizeOf(die, member.size);
      if (!sides) {
        Object.assign(member, { without: member.without || track.turns, last: "" });
        continue;
      }
      const typed = rowOf(section, member)?.querySelector("input")?.value.trim();
      const face = typed ? typedFace(typed, sides) : below(sides) + 1;
      if (face === null) {
        fault.textContent = t("{name}: type what the {label} shows, from 1 to {sides}.", {
          name: nameOf(member),
          label,
          sides,
        });
        return undefined;
      }
      applyRoll(member, die, face);
    }
    for (const box of section.querySelectorAll("li input")) Object.assign(box, { value: "" });
    const results = track.party.map((member) => nameOf(member) + colon() + standing(member, die)).join(" · ");
    const values = { die: die.name, turn: die.turn, number: track.turns, results };
    $(".unseen", section).textContent = results;
    writeLog(state, t("{die}, {turn} {number}. {results}", values));
    return t("Rolled {die}, {turn} {number}.", values);
  });
}

/** @param {HTMLElement} section @param {UsageDie} die */
function wake(section, die) {
  $("[name=roll]", section).onclick = () => rollTurn(section, die);
  $("[name=raise]", section).onclick = () => {
    changeTracked((state) =>
      trackOf(state, die)
        .party.map((member) => stepDie(member, die, 1))
        .join(" "),
    );
  };
  /** @type {HTMLFormElement} */
  const form = $(".join", section);
  form.onsubmit = (event) => {
    event.preventDefault();
    const joining = newMember(newKey(), form.member.value.trim(), Number(form.size.value));
    form.member.value = "";
    changeTracked((state) => {
      const { party } = trackOf(state, die);
      if (!joining.name && party.length) return void form.member.focus();
      party.push(joining);
      return t("Added {name}.", { name: nameOf(joining) });
    });
  };
  watchTracked((state) => showParty(section, die, trackOf(state, die)));
  section.inert = false;
}

loadTracked().then(({ dice }) => {
  for (const die of dice) {
    const section = $(`[data-usage="${CSS.escape(die.id)}"]`);
    if (section) wake(section, die);
  }
});
