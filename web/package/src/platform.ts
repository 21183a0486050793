/** Types that depend on where the package is used. A server has no DOM, and TypeScript 5.0 no generic typed arrays. */

/** An instance of a global class, or nothing where the project's libraries lack that class. */
export type Global<Name extends string> = Name extends unknown
  ? typeof globalThis extends Record<Name, { prototype: infer Instance }>
    ? Instance
    : never
  : never;

/** A `Uint8Array` whose buffer is not shared. */
export type Bytes = ReturnType<Uint8Array["slice"]>;

/** A `Uint8ClampedArray` whose buffer is not shared. */
export type ClampedBytes = ReturnType<Uint8ClampedArray["slice"]>;
