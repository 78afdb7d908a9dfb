// @ts-nocheck
// biome-ignore-all lint: not yet typed.
// The party's usage dice. Each size comes with what every face does to it.
import { below } from "./dice.js";
import { $, $$, el } from "./dom.js";
import { readLedger, writeLedger } from "./ledger.js";
import { load } from "./load.js";
import { log, unlog } from "./log.js";

export const tracked = load($(".tracker").dataset.tracker);
const newMember = (name, size) => ({ name, size, cap: size, without: 0, last: "" });

// A size that the rules no longer have reads as the next one down.
const sizeOf = (die, sides) => die.sizes.find((size) => size.sides <= sides);

export function trackOf(die) {
  const party = die.party.map(([name, size]) => newMember(name, size));
  return readLedger().dice.find((track) => track.id === die.id) ?? { id: die.id, turns: 0, party };
}

function writeTrack(track) {
  const ledger = readLedger();
  writeLedger({ ...ledger, dice: [...ledger.dice.filter((other) => other.id !== track.id), track] });
}

function resize(member, size) {
  Object.assign(member, { size, without: size ? 0 : member.without, last: "" });
}

function rollFor(member, die, turn) {
  const size = sizeOf(die, member.size);
  if (!size.sides) return Object.assign(member, { without: member.without || turn, last: "" });
  const face = below(size.sides) + 1;
  const after = sizeOf(die, size.after[face - 1]);
  resize(member, after.sides);
  member.last = `Rolled ${face} on ${size.label}: ${after === size ? "no change" : `now ${after.label}`}`;
}

function standing(member, die) {
  if (!member.without) return member.last || (member.size ? "" : "Nothing left");
  return `Going without since ${die.turn.toLowerCase()} ${member.without}. ${die.lacking}`;
}

function wake(section, die) {
  const earlier = [];
  const undo = $("[name=undo]", section);

  // If `how` logs the change, it gives the key of that line.
  function change(how) {
    const track = trackOf(die);
    const before = { track: structuredClone(track) };
    earlier.push(before);
    before.logged = how(track);
    writeTrack(track);
  }

  function showMember(member, index) {
    const { name, cap } = member;
    const size = sizeOf(die, member.size);
    const edit = (how) => (event) => change((track) => void how(track.party[index], event.target, track.party));
    const step = (sign, words, to) =>
      el(
        "button",
        {
          "aria-label": `${words}: ${name}`,
          disabled: to === size.sides || to > cap,
          onclick: edit((own) => resize(own, to)),
        },
        sign,
      );
    const provision = edit((own, box) => resize(own, (own.cap = Number(box.value))));
    const caps = die.sizes
      .filter((each) => each.sides)
      .map((each) => el("option", { value: each.sides, selected: each.sides === cap }, `Full at ${each.label}`));
    const sizes = die.sizes
      .toReversed()
      .map((each) =>
        el("span", { class: each.sides > cap && "beyond", "aria-current": each === size && "true" }, each.label),
      );
    const remove = edit((own, button, party) => party.splice(index, 1));
    return el(
      "li",
      { class: !size.sides && "empty" },
      el("div", { class: "who" }, el("strong", {}, name), el("small", {}, standing(member, die))),
      el("select", { "aria-label": `Largest die: ${name}`, onchange: provision }, caps),
      el("button", { class: "quiet remove", "aria-label": `Remove ${name}`, onclick: remove }, "Remove"),
      el("div", { class: "steps" }, step("−", "Step down", size.smaller), sizes, step("+", "Step up", size.larger)),
    );
  }

  function show() {
    const track = trackOf(die);
    const controls = () => $$(".party :is(button, select)", section);
    const focused = controls().indexOf(document.activeElement);
    const invitation = el("li", { class: "subtitle" }, "Add each member of the party below.");
    $(".party", section).replaceChildren(...(track.party.length ? track.party.map(showMember) : [invitation]));
    $(".turns", section).textContent = track.turns ? `${die.turn} ${track.turns}` : "";
    $("[name=roll]", section).disabled = !track.party.length;
    $("[name=raise]", section).disabled = track.party.every((member) => member.size >= member.cap);
    undo.disabled = !earlier.length;
    if (focused >= 0)
      (
        controls()
          .slice(0, focused + 1)
          .findLast((control) => !control.disabled) ?? undo
      ).focus();
  }

  $("[name=roll]", section).onclick = () =>
    change((track) => {
      track.turns += 1;
      for (const member of track.party) rollFor(member, die, track.turns);
      const results = track.party.map((member) => `${member.name}: ${standing(member, die)}`).join(". ");
      $("[role=status]", section).textContent = results;
      return log(`${die.name}, ${die.turn} ${track.turns}. ${results}`);
    });
  $("[name=raise]", section).onclick = () =>
    change((track) => {
      for (const member of track.party) resize(member, Math.min(member.cap, sizeOf(die, member.size).larger));
    });
  undo.onclick = () => {
    const { track, logged } = earlier.pop();
    unlog(logged);
    writeTrack(track);
  };
  $(".join", section).onsubmit = (event) => {
    event.preventDefault();
    const { member, size } = event.target.elements;
    const joining = newMember(member.value.trim(), Number(size.value));
    if (joining.name) change((track) => void track.party.push(joining));
    member.value = "";
  };
  addEventListener("ledgerchange", show);
  addEventListener("ledgerreplace", () => (earlier.length = 0));
  show();
}

tracked.then(({ dice }) => $$(".usage").forEach((section, index) => wake(section, dice[index])));
