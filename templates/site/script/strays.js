// Parties and counters that the rules no longer name. They stay until the referee moves or discards them.

import { moveCounter } from "./counters.js";
import { $, el } from "./dom.js";
import { nameOf, sectionOf, strayTracks, trackOf } from "./party.js";
import { newKey } from "./state.js";
import { changeTracked, loadTracked, tracked, watchTracked } from "./tracked.js";
import { t } from "./words.js";

/** @import { State } from "./state.js" */

const section = $(".strays");

/**
 * @param {{ section: "tracks" | "counters", key: string, name: string, holds: string }} stray
 * @param {string[]} homes
 * @param {(state: State, home: number) => unknown} move
 */
function showStray(stray, homes, move) {
  const { name } = stray;
  const home = el(
    "select",
    { "aria-label": t("Where to move {name}", { name }) },
    homes.map((each) => el("option", {}, each)),
  );
  /** @param {boolean} isMoved */
  const settle = (isMoved) => () => {
    changeTracked((state) => {
      if (!(stray.key in state[stray.section])) return undefined;
      if (isMoved) move(state, home.selectedIndex);
      delete state[stray.section][stray.key];
      return isMoved ? t("Moved {name} to {home}.", { name, home: home.value }) : t("Discarded {name}.", { name });
    });
  };
  const moving = homes.length ? [home, el("button", { onclick: settle(true) }, t("Move there"))] : [];
  const discard = el("button", { class: "quiet", onclick: settle(false) }, t("Discard"));
  return el(
    "li",
    {},
    el("p", {}, el("strong", {}, name), " ", stray.holds),
    el("div", { class: "answers" }, moving, discard),
  );
}

/** @param {State} shown @param {string} key */
function showTrack(shown, key) {
  const { name, party } = shown.tracks[key];
  const holds = party
    .map((member) => `${nameOf(member)} (${member.size ? t("d{sides}", { sides: member.size }) : t("Nothing left")})`)
    .join(", ");
  const homes = tracked.dice.map((die) => die.name);
  return showStray({ section: "tracks", key, name: name || sectionOf(key), holds }, homes, (state, home) => {
    const [from, to] = [state.tracks[key], trackOf(state, tracked.dice[home])];
    to.party.push(...from.party.map((member) => ({ ...member, id: newKey() })));
    to.turns = Math.max(to.turns, from.turns);
  });
}

/** @param {State} shown @param {string} key */
function showCounter(shown, key) {
  const stray = { section: /** @type {const} */ ("counters"), key, name: key, holds: String(shown.counters[key]) };
  return showStray(stray, tracked.counters, (state, home) =>
    moveCounter(state, tracked.counters[home], state.counters[key]),
  );
}

loadTracked().then(() =>
  watchTracked((state) => {
    const counters = Object.keys(state.counters).filter(
      (name) => state.counters[name] && !tracked.counters.includes(name),
    );
    const rows = [
      ...strayTracks(state, tracked).map((id) => showTrack(state, id)),
      ...counters.map((name) => showCounter(state, name)),
    ];
    $("ul", section).replaceChildren(...rows);
    section.hidden = !rows.length;
  }),
);
