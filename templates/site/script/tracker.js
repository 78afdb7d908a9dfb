// The party's usage dice, and saving the tracker to a file. Each size comes with what every face does to it.
"use strict";

(async () => {
  const kit = await load($(".tracker").dataset.tracker);
  const isCount = (value) => Number.isInteger(value) && value >= 0 && value <= MOST;
  const newMember = (name, size) => ({ name, size, cap: size, without: 0, last: "" });

  // A size that the rules no longer have reads as the next one down.
  const sizeOf = (die, sides) => die.sizes.find((size) => size.sides <= sides);

  function trackOf(die) {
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
      const step = (sign, words, to) => el("button", {
        "aria-label": `${words}: ${name}`, disabled: to === size.sides || to > cap, onclick: edit((own) => resize(own, to)),
      }, sign);
      const provision = edit((own, box) => resize(own, (own.cap = Number(box.value))));
      const caps = die.sizes.filter((each) => each.sides).map((each) => (
        el("option", { value: each.sides, selected: each.sides === cap }, `Full at ${each.label}`)
      ));
      const sizes = die.sizes.toReversed().map((each) => (
        el("span", { class: each.sides > cap && "beyond", "aria-current": each === size && "true" }, each.label)
      ));
      return el("li", { class: !size.sides && "empty" },
        el("div", { class: "who" }, el("strong", {}, name), el("small", {}, standing(member, die))),
        el("select", { "aria-label": `Largest die: ${name}`, onchange: provision }, caps),
        el("button", { class: "quiet remove", "aria-label": `Remove ${name}`, onclick: edit((own, _, party) => party.splice(index, 1)) }, "Remove"),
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
      undo.disabled = !earlier.length;
      if (focused >= 0) (controls().slice(0, focused + 1).findLast((control) => !control.disabled) ?? undo).focus();
    }

    $("[name=roll]", section).onclick = () => change((track) => {
      track.turns += 1;
      for (const member of track.party) rollFor(member, die, track.turns);
      const results = track.party.map((member) => `${member.name}: ${standing(member, die)}`).join(". ");
      $("[role=status]", section).textContent = results;
      return log(`${die.name}, ${die.turn} ${track.turns}. ${results}`);
    });
    undo.onclick = () => {
      const { track, logged } = earlier.pop();
      unlog(logged);
      writeTrack(track);
    };
    $(".join", section).onsubmit = (event) => {
      event.preventDefault();
      const { member, size } = event.target.elements;
      if (member.value.trim()) change((track) => void track.party.push(newMember(member.value.trim(), Number(size.value))));
      member.value = "";
    };
    addEventListener("ledgerchange", show);
    addEventListener("ledgerreplace", () => (earlier.length = 0));
    show();
  }

  function save() {
    const counters = kit.counters.map((name) => ({ name, value: counterValue(name) }));
    const name = document.documentElement.dataset.kit;
    const text = JSON.stringify({ ...LEDGER, kit: name, dice: kit.dice.map(trackOf), counters }, null, 2);
    const href = URL.createObjectURL(new Blob([text], { type: "application/json" }));
    el("a", { href, download: `${name || "kit"}-tracker.json` }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60000);
  }

  // Why a file's contents cannot be loaded, or nothing.
  function faultIn(saved) {
    const all = (list, test) => Array.isArray(list) && list.every((item) => item && test(item));
    const isMember = ({ name, last, size, cap, without }) => (
      typeof name === "string" && typeof last === "string" && [size, cap, without].every(isCount) && size <= cap
    );
    if (saved?.format !== LEDGER.format) return "That is not a saved tracker.";
    if (saved.version !== LEDGER.version) return "That file was saved by another version of this site.";
    const isWhole = all(saved.dice, (track) => isCount(track.turns) && all(track.party, isMember))
      && all(saved.counters, (counter) => isCount(counter.value));
    if (!isWhole) return "That file is damaged.";
    const belongs = saved.dice.some(({ id }) => kit.dice.some((die) => die.id === id))
      || saved.counters.some(({ name }) => kit.counters.includes(name));
    return belongs ? "" : "That file is from another kit.";
  }

  function replaceLedger(dice, counters, message) {
    dispatchEvent(new Event("ledgerreplace"));
    writeLedger({ ...LEDGER, dice, counters });
    $(".copied").textContent = message;
  }

  const chooser = $(".copy input");
  chooser.onchange = async () => {
    const [file] = chooser.files;
    const saved = await new Response(file).json().catch(() => null);
    const fault = faultIn(saved);
    if (fault) $(".copied").textContent = `${fault} Nothing was changed.`;
    else replaceLedger(saved.dice, saved.counters, `Loaded ${file.name}.`);
    chooser.value = "";
  };
  $("[name=save]").onclick = save;
  $("[name=load]").onclick = () => chooser.click();
  $("[name=clear]").onclick = () => confirm("Clear every die and counter?") && replaceLedger([], [], "Cleared.");
  $$(".usage").forEach((section, index) => wake(section, kit.dice[index]));
})();
