/** A physics plugin for Phaser 4. Importing this registers it, for `physics: { default: "carom" }`. */

import Phaser from "phaser";
import { CaromPhysics } from "./plugin.ts";

Phaser.Plugins.PluginCache.register("CaromPhysics", CaromPhysics, "carom", true);

declare global {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- Phaser's types are a global namespace.
  namespace Phaser {
    interface Scene {
      /** The scene's physics, if the game's or the scene's `physics` names `carom`. */
      carom: CaromPhysics;
    }
  }
}

export type { CaromObject, Controls } from "./controls.ts";
export type { Factory } from "./factory.ts";
export type { BodyOptions, Material } from "./fit.ts";
export type { Movable } from "./link.ts";
export { Piece } from "./piece.ts";
export { type CaromConfig, CaromPhysics, type PhysicsConfig, type Target } from "./plugin.ts";
