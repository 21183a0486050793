import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "@playwright/test";
import { Ajv } from "ajv";
import { World } from "carom";
import { root } from "./common.ts";

const read = (...path) => JSON.parse(readFileSync(join(root, ...path), "utf8"));
const schema = read("web/package/dist/scene.schema.json");
const validate = new Ajv({ allowUnionTypes: true }).compile(schema);

test("the manual's schema is the one made from the Rust types", () => {
  expect(read("docs/scene.schema.json"), "copy web/package/dist/scene.schema.json to docs/").toEqual(schema);
});

test("the schema accepts every example scene, and no misspelt field", () => {
  const scenes = readdirSync(join(root, "scenes")).filter((name) => name.endsWith(".json"));
  expect(scenes.length).toBeGreaterThan(0);
  expect(scenes.filter((name) => !validate(read("scenes", name)))).toEqual([]);
  expect(validate({ bodies: [{ shapes: [{ type: "circle", raduis: 1 }] }] })).toBe(false);
});

test("a scene may name its schema", () => {
  const scene = { $schema: "scene.schema.json", bodies: [{}] };
  expect(validate(scene)).toBe(true);
  expect(World.fromScene(scene).bodies).toHaveLength(1);
});
