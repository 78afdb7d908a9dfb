// Runs the other scripts, which the build has linked from ES modules (see generator/render/site/scripts.py).

// biome-ignore lint/correctness/noUnusedVariables: every linked script uses it.
var rollpress = (() => {
  /** @type {Map<string, () => object>} */
  const bodies = new Map();
  /** @type {Map<string, object | undefined>} */
  const exported = new Map();
  const url = /** @type {HTMLScriptElement} */ (document.currentScript).src;

  /** @param {string} name */
  function require(name) {
    if (!bodies.has(name)) throw new Error(`Could not load ${name}.js`);
    if (!exported.has(name)) exported.set(name, bodies.get(name)?.());
    return exported.get(name);
  }

  /** @param {string} name @param {() => object} body */
  function define(name, body) {
    bodies.set(name, body);
    if (document.currentScript?.hasAttribute("data-run")) require(name);
  }

  /** @param {string} name */
  function fetchScript(name) {
    return new Promise((onload, onerror) => {
      const src = new URL(`${name}.js`, url);
      document.head.append(Object.assign(document.createElement("script"), { src, onload, onerror }));
    });
  }

  /** @param {string[]} names All that a module needs, and then the module. */
  async function importLast(names) {
    await Promise.all(names.filter((name) => !bodies.has(name)).map(fetchScript));
    return require(names[names.length - 1]);
  }

  return { url, define, require, import: importLast };
})();
