/** Keeps a copy of the game, so that it starts and plays with no network. */

/** What the page is made of, from this script's address. The build puts it in front of the script. */
declare const FILES: string[];

/** The part of a service worker's scope that is used here. Its full types cannot share a project with the DOM's. */
interface Scope {
  skipWaiting(): Promise<void>;
  clients: { claim(): Promise<void> };
  oninstall: (event: { waitUntil(work: Promise<unknown>): void }) => void;
  onactivate: Scope["oninstall"];
  onfetch: (event: { request: Request; respondWith(response: Promise<Response>): void }) => void;
}

const scope = self as unknown as Scope;
/** Caches are shared by a whole host, so the name says whose this is. The files' names have hashes, and date it. */
const OWNER = `carom ${location.pathname} `;
const CACHE = OWNER + FILES.join();
const PAGE = "index.html";

async function install(): Promise<void> {
  const cache = await caches.open(CACHE);
  await cache.addAll([PAGE, ...FILES].map((file) => new Request(file, { cache: "no-cache" })));
  await scope.skipWaiting();
}

/** A page that is open has all its files already, so the older copies can go at once. */
async function activate(): Promise<void> {
  const older = (await caches.keys()).filter((name) => name.startsWith(OWNER) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await scope.clients.claim();
}

/** The page comes from the network while there is one, so that a new release is seen at once. */
async function answer(request: Request): Promise<Response> {
  const isPage = request.mode === "navigate";
  const copy = await caches.match(isPage ? PAGE : request, { cacheName: CACHE, ignoreVary: true });
  if (!copy) return fetch(request);
  return isPage ? fetch(request).catch(() => copy) : copy;
}

scope.oninstall = (event) => event.waitUntil(install());
scope.onactivate = (event) => event.waitUntil(activate());
scope.onfetch = (event) => event.respondWith(answer(event.request));
