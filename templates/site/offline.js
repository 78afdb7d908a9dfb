// Keeps a copy of the site for use offline. The network is always asked first, so a new build shows at once.

const PATIENCE = 2500; // Milliseconds to wait for the network when there is a copy.
const LULL = 20000; // How long to go straight to the copies after the network was too slow.
const AT_ONCE = 6;

// biome-ignore lint/correctness/noUnusedVariables: the build appends the call.
function keepOffline({ files, fonts, previews, downloads }) {
  const root = registration.scope;
  const cacheName = `rollpress:${root}`;
  const address = (path) => new URL(path, root).href;
  const hashes = new Map(files.map(([path, hash]) => [address(path), hash]));
  const keyOf = (url) => (hashes.has(url) ? `${url}?${hashes.get(url)}` : url);
  const printed = new Set([...previews, ...downloads].map(address));
  const fontFolder = address(fonts).replace(/\.css$/, "");
  const isUnhashed = (url) => printed.has(url) || url.startsWith(fontFolder);
  let slowUntil = 0;

  // A plain copy: a redirected response may not answer a navigation, and a fresh one would be reused without asking.
  function plain(response) {
    const headers = { "Content-Type": response.headers.get("Content-Type") ?? "", "Cache-Control": "no-cache" };
    return new Response(response.body, { headers });
  }

  async function keep(cache, urls) {
    const queue = [...urls];
    const work = async () => {
      for (let url = queue.pop(); url; url = queue.pop()) {
        const response = await fetch(url, { cache: "no-cache" });
        if (response.ok) await cache.put(keyOf(url), plain(response));
        else if (response.status !== 404) throw new Error(`Could not fetch ${url}`);
      }
    };
    await Promise.all(Array.from({ length: AT_ONCE }, work));
  }

  // Files that have not changed since the last build are not fetched again. Downloads are kept once opened.
  async function install() {
    const cache = await caches.open(cacheName);
    const held = new Set((await cache.keys()).map((request) => request.url));
    await keep(
      cache,
      [...hashes.keys()].filter((url) => !held.has(keyOf(url))),
    );
    const styles = await (await fetch(address(fonts), { cache: "no-cache" })).text();
    const faces = [...styles.matchAll(/url\("(.*?)"\)/g)].map((match) => new URL(match[1], address(fonts)).href);
    const opened = [...held].filter((url) => printed.has(url));
    await keep(cache, new Set([address(fonts), ...faces, ...previews.map(address), ...opened]));
    await skipWaiting();
  }

  async function activate() {
    const cache = await caches.open(cacheName);
    const wanted = new Set([...hashes.keys()].map(keyOf));
    const stale = (await cache.keys()).filter(({ url }) => !wanted.has(url) && !isUnhashed(url));
    await Promise.all(stale.map((request) => cache.delete(request)));
    await clients.claim();
  }

  async function respond(event, url) {
    const cache = await caches.open(cacheName);
    const copy = await cache.match(keyOf(url));
    if (copy && Date.now() < slowUntil) return copy;
    const fetched = fetch(url, { cache: "no-cache" }).then((response) => {
      if (!response.ok) return response.status >= 500 && copy ? copy : response;
      if (isUnhashed(url)) event.waitUntil(cache.put(url, plain(response.clone())));
      return plain(response);
    });
    if (!copy) return fetched;
    const late = new Promise((resolve) => setTimeout(resolve, PATIENCE));
    const response = await Promise.race([fetched.catch(() => copy), late]);
    if (!response) slowUntil = Date.now() + LULL;
    return response ?? copy;
  }

  addEventListener("install", (event) => event.waitUntil(install()));
  addEventListener("activate", (event) => event.waitUntil(activate()));
  addEventListener("fetch", (event) => {
    const asked = event.request.url.replace(/[?#].*/, "");
    // Some hosts show page.html as page, and all show a folder as its index.
    const url = [asked, `${asked}.html`, `${asked}index.html`].find((each) => hashes.has(each) || isUnhashed(each));
    if (url && event.request.method === "GET") event.respondWith(respond(event, url));
  });
}
