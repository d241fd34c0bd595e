// The service worker, which keeps one whole build for use offline.
//
// The page itself comes from the network when that answers, so a new release shows at once. Every
// other file has its hash in its name, and so can come from the cache.

declare const BUILD: string;
declare const FILES: string[];

const worker = self as unknown as ServiceWorkerGlobalScope;
/** One host may serve the page under several paths. */
const FAMILY = `prob ${worker.registration.scope} `;
const CACHE = FAMILY + BUILD;
const PAGE = "./";
const PATIENCE_MILLISECONDS = 3000;

async function keep(): Promise<void> {
  // Not every host gives index.html for its folder.
  const page = await fetch("index.html", { cache: "reload" });
  if (!page.ok) throw new Error("index.html is missing");
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES);
  // A response that was redirected cannot be given for a navigation, and a copy of it can.
  await cache.put(PAGE, new Response(page.body, page));
}

async function dropOlderBuilds(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(FAMILY) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

async function respond(request: Request): Promise<Response> {
  const kept = await caches.match(request.mode === "navigate" ? PAGE : request, {
    cacheName: CACHE,
    ignoreVary: true,
  });
  if (!kept) return fetch(request);
  if (request.mode !== "navigate") return kept;
  const late = new Promise<Response>((resolve) => setTimeout(resolve, PATIENCE_MILLISECONDS, kept));
  return Promise.race([fetch(request).catch(() => kept), late]);
}

worker.addEventListener("install", (event) => event.waitUntil(keep()));
worker.addEventListener("activate", (event) => event.waitUntil(dropOlderBuilds()));
worker.addEventListener("fetch", (event) => {
  // Whatever else stands in this folder is not ours.
  const path = event.request.url.slice(worker.registration.scope.length).replace(/[?#].*/, "");
  if (["", "index.html", ...FILES].includes(path)) event.respondWith(respond(event.request));
});
