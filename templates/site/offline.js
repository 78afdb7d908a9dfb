// Keeps a copy of the site for use offline. The network is always asked first, so a new build shows at once.
// Each file is kept under its address, with the version that it was fetched for. script/keeping.js is the other half.

const PATIENCE = 2500; // Milliseconds to wait for the network when there is a copy.
const LULL = 20000; // How long to go straight to the copies after the network was too slow.
const AT_ONCE = 6;
const REPORT_EVERY = 250; // Milliseconds.
const VERSION = "Rollpress-Version";

/**
 * `files` has each path with its hash, the most wanted first; the first `essential` of them are what play needs.
 * The fonts, previews and aids are made apart from the site, so `build` stands for the version of each.
 */
// biome-ignore lint/correctness/noUnusedVariables: the build appends the call.
function keepOffline({ files, essential, build, fonts, previews, downloads, notKept }) {
  const root = registration.scope;
  const opened = caches.open(`rollpress:${root}`);
  const address = (path) => new URL(path, root).href;
  const hashes = new Map(files.map(([path, hash]) => [address(path), hash]));
  const aids = new Set(downloads.map(address));
  const site = new Set([...hashes.keys(), address(fonts), ...previews.map(address)]);
  const fontFolder = address(fonts).replace(/\.css$/, "/");
  const isOurs = (url) => site.has(url) || aids.has(url) || url.startsWith(fontFolder);
  const versionOf = (url) => hashes.get(url) ?? build;
  let held = null; // The version of each file in the copy.
  const withdrawn = []; // To be kept again, as the new build has them.
  let queue = [];
  let filling = null;
  let slowUntil = 0;

  // Some hosts show page.html as page, and all show a folder as its index.
  function fileAt(asked) {
    const url = asked.replace(/[?#].*/, "");
    return [url, `${url}.html`, `${url}index.html`].find(isOurs);
  }

  async function readHeld() {
    const cache = await opened;
    const version = async ({ url }) => [url, (await cache.match(url))?.headers.get(VERSION)];
    held ??= new Map(await Promise.all((await cache.keys()).map(version)));
  }

  const isCurrent = (url) => held.get(url) === versionOf(url);

  // A plain copy: a redirected response may not answer a navigation, and a fresh one would be reused without asking.
  function plain(response, version) {
    const type = response.headers.get("Content-Type") ?? "";
    return new Response(response.body, {
      headers: { "Content-Type": type, "Cache-Control": "no-cache", [VERSION]: version },
    });
  }

  // A file that the host no longer has leaves the copy.
  async function record(url, response) {
    if (response.ok) {
      await (await opened).put(url, plain(response, versionOf(url)));
      held?.set(url, versionOf(url));
    } else if (response.status === 404 || response.status === 410) await forget(url);
  }

  async function forget(url) {
    await (await opened).delete(url);
    held?.delete(url);
  }

  async function keepQueued(afterEach = () => {}) {
    const work = async () => {
      for (let url = queue.shift(); url; url = queue.shift()) {
        if (!isCurrent(url)) await record(url, await fetch(url, { cache: "no-cache" }));
        afterEach();
      }
    };
    const failure = (await Promise.allSettled(Array.from({ length: AT_ONCE }, work))).find((each) => each.reason);
    if (failure) throw failure.reason;
  }

  async function addFaces() {
    const styles = (await (await (await opened).match(address(fonts)))?.text()) ?? "";
    for (const [, path] of styles.matchAll(/url\("(.*?)"\)/g)) site.add(new URL(path, address(fonts)).href);
  }

  // What a build has dropped may have become private, so it goes at once, with the data and aids that quoted it.
  async function dropRemoved() {
    const removed = [...held.keys()].filter((url) => !isOurs(url));
    if (!removed.length) return;
    const mayQuote = (url) => aids.has(url) || url.startsWith(address("assets/data/"));
    const quoting = [...held.keys()].filter((url) => mayQuote(url) && !isCurrent(url));
    withdrawn.push(...quoting);
    await Promise.all([...removed, ...quoting].map(forget));
  }

  // Copies were once kept under their address and their hash.
  async function adoptOlderCopies() {
    const cache = await opened;
    for (const key of [...held.keys()].filter((url) => url.includes("?"))) {
      const [url, hash] = key.split("?");
      if (hashes.get(url) !== hash || held.has(url)) continue;
      await cache.put(url, plain(await cache.match(key), hash));
      held.set(url, hash);
    }
  }

  // Only the essentials hold up the worker, so that it answers for them within seconds on a site of any size.
  async function install() {
    await readHeld();
    await adoptOlderCopies();
    await dropRemoved();
    queue = [address(fonts), ...[...hashes.keys()].slice(0, essential)];
    await keepQueued();
    await skipWaiting();
  }

  async function activate() {
    held = null; // The worker before this one may have kept more since.
    await readHeld();
    await dropRemoved();
    await clients.claim();
  }

  async function report(state) {
    const kept = [...site].filter(isCurrent).length;
    const progress = { state, kept, total: site.size, aids: [...aids].filter((url) => held.has(url)) };
    for (const page of await clients.matchAll({ includeUncontrolled: true })) {
      if (page.url.startsWith(root)) page.postMessage(progress);
    }
  }

  // In order: what the reader has open, the aids if they were asked for, whatever is out of date, and then the rest.
  async function fill({ first, aids: withAids }) {
    await readHeld();
    await addFaces();
    const asked = [...first.map(fileAt).filter(Boolean), ...(withAids ? aids : [])];
    const wanted = [...asked, ...queue, ...withdrawn, ...held.keys(), ...site];
    queue = [...new Set(wanted)].filter((url) => isOurs(url) && !isCurrent(url));
    if (queue.length) await report("keeping");
    let reported = Date.now();
    filling ??= keepQueued(() => {
      if (Date.now() - reported < REPORT_EVERY) return;
      reported = Date.now();
      report("keeping");
    })
      .then(
        () => ([...site].every(isCurrent) ? "ready" : "stopped"),
        (error) => (error.name === "QuotaExceededError" ? "full" : "stopped"),
      )
      .finally(() => {
        filling = null;
      });
    await report(await filling);
  }

  async function respond(event, url) {
    const copy = await (await opened).match(url);
    const fetched = fetch(url, { cache: "no-cache" }).then((response) => {
      event.waitUntil(record(url, response.clone()));
      if (response.ok) return plain(response, versionOf(url));
      return response.status >= 500 && copy ? copy : response;
    });
    event.waitUntil(fetched.catch(() => {})); // A late answer still renews the copy.
    if (!copy) return event.request.mode === "navigate" ? fetched.catch(sayNotKept) : fetched;
    if (Date.now() < slowUntil) return copy;
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    const response = await Promise.race([fetched.catch(() => copy), late]);
    if (!response) slowUntil = Date.now() + LULL;
    return response ?? copy;
  }

  function sayNotKept() {
    return new Response(`<!doctype html><base href="${root}">${notKept}`, {
      headers: { "Content-Type": "text/html; charset=utf-8" },
    });
  }

  addEventListener("install", (event) => event.waitUntil(install()));
  addEventListener("activate", (event) => event.waitUntil(activate()));
  addEventListener("message", (event) => event.waitUntil(fill(event.data)));
  addEventListener("fetch", (event) => {
    const url = fileAt(event.request.url);
    if (url && event.request.method === "GET") event.respondWith(respond(event, url));
  });
}
