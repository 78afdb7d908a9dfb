// As much of Foundry as the module uses, written from its API documentation.
let seed = 1;
const random = () => (seed = (seed * 48271) % 2147483647) / 2147483647;
const die = (sides) => 1 + Math.floor(random() * sides);

function total(formula) {
  const thrown = formula.replace(/(\d+)d(\d+)(?:x(\d+)=\d+)?(?:cs>=(\d+))?/g, (_, count, sides, limit, target) => {
    const faces = Array.from({ length: count }, () => die(sides));
    for (let left = limit ?? 0; left && faces.at(-1) === Number(sides); left--) faces.push(die(sides));
    return faces.reduce((sum, face) => sum + (target ? Number(face >= target) : face), 0);
  });
  return Function(`return ${thrown}`)();
}

class Collection extends Map {
  filter(test) {
    return [...this.values()].filter(test);
  }
}

class TableResult {
  constructor(data) {
    Object.assign(this, data);
  }
  clone(changes) {
    return new TableResult({ ...this, ...changes });
  }
}

class CoreTable {
  constructor(data) {
    Object.assign(this, data, { id: data._id, results: data.results.map((each) => new TableResult(each)) });
  }
  async roll({ recursive = true, _depth = 0 } = {}) {
    if (_depth > 5) throw new Error("Too deep");
    const rolled = total(this.formula);
    const results = [];
    for (const result of this.results.filter(({ range }) => range[0] <= rolled && rolled <= range[1])) {
      if (!recursive || result.type === "text") results.push(result);
      else results.push(...(await (await fromUuid(result.documentUuid)).roll({ _depth: _depth + 1 })).results);
    }
    return { results };
  }
  static async createDocuments(all, { keepId }) {
    for (const data of all) {
      if (!keepId || game.tables.has(data._id) || !game.folders.has(data.folder)) throw new Error(data.name);
      game.tables.set(data._id, new this(data));
    }
  }
  static async deleteDocuments(ids) {
    for (const id of ids) game.tables.delete(id);
  }
}

const settings = new Map();
Object.assign(window, {
  total,
  hooks: {},
  answers: [], // To the module's questions.
  Hooks: { once: (name, handler) => (hooks[name] = handler) },
  fromUuid: async (uuid) => game.tables.get(uuid.replace("RollTable.", "")),
  foundry: { documents: { RollTable: CoreTable }, applications: { api: { DialogV2: { confirm: async () => answers.shift() } } } },
  CONFIG: {
    RollTable: { documentClass: CoreTable },
    Folder: {
      documentClass: {
        async create(data) {
          if (data.folder && !game.folders.has(data.folder)) throw new Error(data.name);
          game.folders.set(data._id, data);
        },
      },
    },
  },
  game: {
    tables: new Collection(),
    folders: new Collection(),
    users: { activeGM: { isSelf: true } },
    settings: {
      register() {},
      get: (_, key) => settings.get(key),
      set: async (_, key, value) => settings.set(key, value),
    },
  },
});
