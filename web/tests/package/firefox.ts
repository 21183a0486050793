import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { json } from "node:stream/consumers";
import { root } from "./common.ts";

export function findFirefox() {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = ["firefox-esr", "firefox"].flatMap((name) => folders.map((folder) => join(folder, name)));
  const found = process.env.FIREFOX || onPath.find((path) => existsSync(path));
  if (!found) throw new Error("Firefox is missing: install it, or set FIREFOX to the path of the program");
  return found;
}

/** Preferences that make the test's own server Firefox's proxy, which refuses all that it would send elsewhere. */
export const offline = (port) => ({
  "network.proxy.type": 1,
  "network.proxy.http": "127.0.0.1",
  "network.proxy.http_port": port,
  "network.proxy.ssl": "127.0.0.1",
  "network.proxy.ssl_port": port,
  "network.proxy.allow_bypass": false,
  "network.proxy.failover_direct": false,
  "network.dns.disabled": true,
  "network.captive-portal-service.enabled": false,
  "network.connectivity-service.enabled": false,
});

/**
 * As Playwright's `page.evaluate`, in the system's Firefox, which Playwright cannot drive. The page can fetch the
 * checkout's files, and posts its answer back.
 */
export async function inFirefox(action, argument, preferences = {}) {
  const script = `Promise.resolve((${action})(${JSON.stringify(argument)})).then((value) => ({ value }), (error) => ({ error: String(error) }))
    .then((answer) => fetch("/", { method: "POST", body: JSON.stringify(answer) }));`;
  const server = createServer(async (request, response) => {
    const file = join(root, request.url);
    if (request.url === "/" && request.method === "POST") server.emit("answer", await json(request));
    if (request.url === "/") return response.setHeader("content-type", "text/html").end(`<script>${script}</script>`);
    if (!request.url.startsWith("/") || !existsSync(file)) return response.writeHead(404).end();
    response.setHeader("content-type", file.endsWith(".js") ? "text/javascript" : "application/octet-stream");
    response.end(readFileSync(file));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();

  const profile = mkdtempSync(join(tmpdir(), "carom-firefox-"));
  const lines = Object.entries({ ...offline(port), ...preferences }).map(
    (pair) => `user_pref(${JSON.stringify(pair).slice(1, -1)});`,
  );
  writeFileSync(join(profile, "user.js"), lines.join("\n"));
  const flags = ["--headless", "--no-remote", "--profile", profile, `http://127.0.0.1:${port}/`];
  const firefox = spawn(findFirefox(), flags, { stdio: "ignore" });
  const exit = once(firefox, "exit");
  const [answer] = await Promise.race([once(server, "answer"), exit.then(() => [{ error: "Firefox stopped" }])]);
  firefox.kill();
  await exit;
  server.close().closeAllConnections();
  rmSync(profile, { recursive: true, maxRetries: 5 });
  if (answer.error) throw new Error(answer.error);
  return answer.value;
}
