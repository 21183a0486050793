/** Makes an assignment that could have no effect throw, in strict code and sloppy alike. */

import { invalid } from "./error.ts";

/** What to say of a property that a class lacks, by the class's prototype. A user's subclass may have any. */
const complaints = new WeakMap<object, string>();

/** The top of each chain of prototypes, which an assignment reaches only if nothing below has that name. */
const BACKSTOP = new Proxy(
  {},
  {
    set(target, key, value, receiver: object) {
      const complaint = complaints.get(Object.getPrototypeOf(receiver) as object);
      if (complaint !== undefined && typeof key === "string") throw invalid(key, complaint);
      return Reflect.set(target, key, value, receiver);
    },
  },
);

/** Refuses assignments to the getters of a class that have no setter, and to names that it does not have. */
export function refuseStrayEdits({ prototype }: { prototype: object }, complaint: string): void {
  complaints.set(prototype, complaint);
  for (let level = prototype; level !== BACKSTOP; level = Object.getPrototypeOf(level) as object) {
    for (const [name, property] of Object.entries(Object.getOwnPropertyDescriptors(level))) {
      if (property.get && !property.set) Object.defineProperty(level, name, { set: () => refuseEdit(name) });
    }
    if (Object.getPrototypeOf(level) === Object.prototype) Object.setPrototypeOf(level, BACKSTOP);
  }
}

function refuseEdit(name: string): never {
  throw invalid(name, "it can only be read");
}
