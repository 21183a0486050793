import Phaser from "phaser";
import type { Movable } from "./link.ts";

/** Where a game object's texture lies in its own frame, before the object is scaled. */
export interface Picture {
  frame: Phaser.Textures.Frame;
  /** The point of the object at which the frame's first pixel starts. */
  x: number;
  y: number;
  /** 1, or -1 along an axis on which it is flipped. */
  stepX: number;
  stepY: number;
}

/** What a game object shows, if that is one upright frame of a texture. */
export function pictureOf(object: Movable): Picture | undefined {
  if (!(object instanceof Phaser.GameObjects.Image || object instanceof Phaser.GameObjects.Sprite)) return undefined;
  const { frame } = object;
  if (frame.rotated) return undefined;
  // As Phaser draws it: a flip is about the middle of the untrimmed frame, or else about the frame's own pivot.
  const start = (trim: number, origin: number, size: number, isFlipped: boolean) => {
    if (!isFlipped) return trim - origin;
    return frame.customPivot ? origin - trim : size - origin - trim;
  };
  return {
    frame,
    x: start(frame.x, object.displayOriginX, frame.realWidth, object.flipX),
    y: start(frame.y, object.displayOriginY, frame.realHeight, object.flipY),
    stepX: object.flipX ? -1 : 1,
    stepY: object.flipY ? -1 : 1,
  };
}
