// Made by Rollpress. Puts a kit's tables into the world, and fills their slots in place.
import kit from "./tables.mjs";

const isOurs = (document) => Boolean(document.flags?.[kit.id]?.exported);

// Without this, Foundry still rolls every slot, but lists the results beneath the sentence.
/** @param {typeof globalThis.RollTable} Base */
function withSlots(Base) {
  return class RollTable extends Base {
    async roll(/** @type {globalThis.RollTable.RollOptions} */ options = {}) {
      if (!isOurs(this) || options.recursive === false) return super.roll(options);
      const draw = await super.roll({ ...options, recursive: false });
      const slotOf = (result) => result.flags?.[kit.id]?.slot;
      const sentence = draw.results.find((result) => result.type === "text");
      if (!sentence || !draw.results.some(slotOf)) return { ...draw, results: await follow(draw.results, options) };

      let description = sentence.description;
      const beneath = [];
      for (const result of draw.results.filter((each) => each !== sentence)) {
        const rolled = await follow([result], options);
        const words = rolled.map((each) => each.description).join(", ");
        if (words && slotOf(result) && description.includes(slotOf(result))) {
          description = description.replace(slotOf(result), () => words); // A function, so that "$&" stays text.
        } else beneath.push(...rolled);
      }
      return { ...draw, results: [sentence.clone({ description }, { keepId: true }), ...beneath] };
    }
  };
}

// Replaces each link to a table with what that table rolls.
async function follow(results, { _depth = 0 }) {
  const found = [];
  for (const result of results) {
    const linked = result.type === "document" ? await fromUuid(result.documentUuid) : null;
    if (linked instanceof foundry.documents.RollTable)
      found.push(...(await linked.roll({ _depth: _depth + 1 })).results);
    else found.push(result);
  }
  return found;
}

// Once for each export. Tables from an earlier one may have been edited, so it asks before it replaces them.
async function importTables() {
  if (!game.users.activeGM?.isSelf || game.settings.get(kit.id, "imported") === kit.version) return;
  const earlier = game.tables.filter(isOurs).map((table) => table.id);
  if (earlier.length) {
    const question = { window: { title: kit.title }, content: kit.question, rejectClose: false };
    if (!(await foundry.applications.api.DialogV2.confirm(question))) return;
    await CONFIG.RollTable.documentClass.deleteDocuments(earlier);
  }
  for (const folder of kit.folders) {
    // One at a time, as each needs its parent.
    if (!game.folders.has(folder._id)) await CONFIG.Folder.documentClass.create(folder, { keepId: true });
  }
  await CONFIG.RollTable.documentClass.createDocuments(kit.tables, { keepId: true });
  await game.settings.set(kit.id, "imported", kit.version);
}

Hooks.once("init", () => {
  game.settings.register(kit.id, "imported", { scope: "world", config: false, type: String, default: "" });
  CONFIG.RollTable.documentClass = withSlots(CONFIG.RollTable.documentClass);
});
Hooks.once("ready", importTables);
