import type * as rust from "../wasm/carom_wasm.js";
import type { Core } from "./core.ts";
import { refuseStrayEdits } from "./strict.ts";

/** A world's settings. Assigning to one changes the world, or throws if that one cannot be changed. */
export type LiveSettings = rust.Settings & Required<Pick<rust.Settings, "hz" | "sleep" | "pixelsPerMeter" | "yAxis">>;

const NAMES = {
  gravity: true,
  hz: true,
  sleep: true,
  pixelsPerMeter: true,
  yAxis: true,
  hitSpeed: true,
  solverBudget: true,
} satisfies Record<keyof rust.Settings, true>;

/** Its properties are its own, so that it can be spread, or given to another world. */
// eslint-disable-next-line @typescript-eslint/no-extraneous-class -- the class is what refuses other properties.
class WorldSettings {
  static {
    refuseStrayEdits(this, `there is no such setting: try ${Object.keys(NAMES).join(", ")}`);
  }
}

/** @internal */
export function liveSettings<User>(core: Core<User>): LiveSettings {
  const read = () => JSON.parse(core.engine.settings()) as Record<string, unknown>;
  const property = (name: string): PropertyDescriptor => ({
    enumerable: true,
    get: () => read()[name],
    set(value: unknown) {
      core.engine.set_settings(core.encode("settings", { ...read(), [name]: value }));
      core.allMoved();
    },
  });
  const properties = Object.fromEntries(Object.keys(NAMES).map((name) => [name, property(name)]));
  return Object.defineProperties(new WorldSettings(), properties) as LiveSettings;
}
