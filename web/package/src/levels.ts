/** `carom/levels`: scenes from Tiled, LDtk and SVG files. Its wasm is a file of its own, fetched on first use. */

import load, { Conversion, is_level } from "../wasm/carom_levels_wasm.js";
import type { Global } from "./platform.ts";
import type { Scene } from "./types.ts";

/** What a file holds. */
export type FileContent = string | ArrayBuffer | ArrayBufferView;

/** What to make of a level, and where its files come from. */
export interface LevelOptions {
  /** The only layers that become bodies, each as `"Layer"`, or as `"Layer=value,value"` for a part of it. */
  solid?: string | readonly string[];
  /** The only levels or worlds of an LDtk project that become bodies. By default all do. */
  levels?: string | readonly string[];
  /** How many pixels make a metre. By default a tile is a metre high, and an SVG has 50 pixels to a metre. */
  pixelsPerMeter?: number;
  /** Gives the level, and each file that it refers to. By default they are fetched, or in Node read from the disk. */
  read?: (path: string) => FileContent | undefined | Promise<FileContent | undefined>;
}

/** What this entry throws. Its code is `read` if a file could not be had, and `invalid` if it could not be used. */
export class LevelError extends Error {
  override readonly name = "LevelError";
  readonly code: "read" | "invalid";

  /** @internal */
  constructor(code: "read" | "invalid", message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

interface Disk {
  readFile(path: string | URL): Promise<Uint8Array>;
}

// Asked for in this way, Node's module is nothing that a bundler has to leave out.
const node = (globalThis as { process?: { getBuiltinModule?(name: string): Disk } }).process;
const disk = node?.getBuiltinModule?.("node:fs/promises");

let loading: Promise<unknown> | undefined;

/** Loads `carom-levels.wasm` ahead of the first level. Give its address, bytes or module if it has been moved. */
export async function init(wasm: string | object = new URL("./carom-levels.wasm", import.meta.url)): Promise<void> {
  const start = async () => load({ module_or_path: isAddress(wasm) ? await fetchFile(wasm) : wasm });
  await (loading ??= start()).catch((cause: unknown) => {
    loading = undefined;
    throw failure("read", "carom-levels.wasm: ", cause);
  });
}

/**
 * The scene of a Tiled map, an LDtk project or an SVG picture, in the level's own pixels with y down.
 *
 * ```ts
 * const world = World.fromScene(await loadLevel("levels/cave.tmx", { solid: "Ground" }));
 * ```
 */
export async function loadLevel(address: string | Global<"URL">, options: LevelOptions = {}): Promise<Scene> {
  await init();
  let conversion: Conversion | undefined;
  try {
    if (!isAddress(address)) throw new Error("address: must be a path or a URL");
    const { read, solid = [], levels = [], ...rest } = options;
    const [path, reader] = read ? [String(address), read] : locate(address);
    conversion = new Conversion(path, JSON.stringify({ solid: [solid].flat(), levels: [levels].flat(), ...rest }));
    return JSON.parse(await complete(conversion, reader)) as Scene;
  } catch (cause) {
    throw cause instanceof LevelError ? cause : failure("invalid", "", cause);
  } finally {
    conversion?.free();
  }
}

/** Whether a file is a level and not, say, a scene: by the end of its name, or else by what it holds. */
export async function isLevel(path: string, content: FileContent): Promise<boolean> {
  await init();
  return is_level(path, bytesOf(content));
}

type Reader = NonNullable<LevelOptions["read"]>;

async function complete(conversion: Conversion, read: Reader): Promise<string> {
  const get = async (path: string) => {
    try {
      return [path, bytesOf(await read(path))] as const;
    } catch (cause) {
      throw failure("read", `${path}: `, cause);
    }
  };
  for (;;) {
    for (const [path, bytes] of await Promise.all(conversion.take_wanted().map(get))) conversion.give(path, bytes);
    const scene = conversion.attempt();
    if (scene !== undefined) return scene;
  }
}

/** The name by which a level goes, and the way to its files. */
function locate(address: string | URL): [string, Reader] {
  if (isOnDisk(address) && typeof address === "string") return [address, fetchFile];
  const page = globalThis as { document?: Document; location?: Location };
  const url = new URL(address, page.document?.baseURI ?? page.location?.href);
  // A bundler may have put a small level in its address.
  const name = url.protocol === "data:" ? "level" : decodeURIComponent(url.pathname.replace(/.*\//, ""));
  const beside = (path: string) => new URL(`./${path.split("/").map(encodeURIComponent).join("/")}`, url);
  return [name, (path) => fetchFile(path === name ? url : beside(path))];
}

function isAddress(value: unknown): value is string | URL {
  return typeof value === "string" || value instanceof URL;
}

/** A scheme has two letters or more, and a Windows drive one. */
function isOnDisk(address: string | URL): boolean {
  return disk !== undefined && (address instanceof URL ? address.protocol === "file:" : !/^\w\w+:/.test(address));
}

async function fetchFile(address: string | URL): Promise<FileContent> {
  if (disk && isOnDisk(address)) return disk.readFile(address);
  const response = await fetch(address);
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  // A development server answers with its front page for a file that it lacks.
  if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("the server answered with a page");
  return response.arrayBuffer();
}

function bytesOf(content: FileContent | undefined): Uint8Array {
  if (content === undefined) throw new Error("there is no such file");
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  return new Uint8Array(content);
}

function failure(code: LevelError["code"], subject: string, cause: unknown): LevelError {
  return new LevelError(code, subject + (cause instanceof Error ? cause.message : String(cause)), { cause });
}
