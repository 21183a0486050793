/**
 * Reads the `.lzma` file that the build wrote. The library that writes it could read it too, but would add 13 KB to the
 * download, and take twice as long.
 */

/** The settings, the window's size and the length come first. The byte after them is always zero. */
const HEADER_BYTES = 14;

/** A chance is that of a zero, out of 2048. It starts even, and moves a 32nd of the way toward each outcome. */
const chances = (count: number): Uint16Array => new Uint16Array(count).fill(1024);

/** Bits, each read by a chance that it then teaches. */
class Bits {
  readonly #bytes: Uint8Array;
  #next = HEADER_BYTES + 4;
  // Both are unsigned, but kept as the signed integers that JavaScript is quick with.
  #range = -1;
  #code: number;

  constructor(bytes: Uint8Array) {
    this.#bytes = bytes;
    this.#code = new DataView(bytes.buffer, bytes.byteOffset).getInt32(HEADER_BYTES);
  }

  bit(table: Uint16Array, index: number): number {
    const chance = table[index] ?? 0;
    const bit = this.#choose(Math.imul(this.#range >>> 11, chance));
    table[index] = bit ? chance - (chance >> 5) : chance + ((2048 - chance) >> 5);
    return bit;
  }

  /** A number, highest bit first, by a binary tree of chances whose root is at `base + 1`. */
  tree(table: Uint16Array, base: number, count: number): number {
    let node = 1;
    while (node >> count === 0) node = 2 * node + this.bit(table, base + node);
    return node - (1 << count);
  }

  /** The same, lowest bit first. */
  reversed(table: Uint16Array, base: number, count: number): number {
    let value = 0;
    for (let place = 0, node = 1; place < count; place++) {
      node = 2 * node + this.bit(table, base + node);
      value |= (node & 1) << place;
    }
    return value;
  }

  /** A number whose bits are as likely one as zero. */
  plain(count: number): number {
    let value = 0;
    for (; count > 0; count--) {
      const half = this.#range >>> 1;
      this.#range = half << 1;
      value = 2 * value + this.#choose(half);
    }
    return value;
  }

  /** Narrows the range to the side of `bound` that the code is on. */
  #choose(bound: number): number {
    const isAbove = this.#code >>> 0 >= bound >>> 0;
    this.#range = isAbove ? (this.#range - bound) | 0 : bound;
    if (isAbove) this.#code = (this.#code - bound) | 0;
    if (this.#range >>> 24 === 0) {
      this.#range <<= 8;
      this.#code = (this.#code << 8) | (this.#bytes[this.#next++] ?? 0);
    }
    return isAbove ? 1 : 0;
  }
}

/** Reads the length of a copy: one of 8 short ones, 8 longer ones or 256 long ones. */
function lengths(bits: Bits): (phase: number) => number {
  const [kind, short, longer, long] = [chances(2), chances(4 << 3), chances(4 << 3), chances(256)];
  return (phase) => {
    if (!bits.bit(kind, 0)) return 2 + bits.tree(short, phase << 3, 3);
    return bits.bit(kind, 1) ? 18 + bits.tree(long, 0, 8) : 10 + bits.tree(longer, phase << 3, 3);
  };
}

/** Reads how far back a copy starts: the two highest bits and their place, and then the rest. */
function distances(bits: Bits): (length: number) => number {
  const [slots, near, lowest] = [chances(4 << 6), chances(14 << 5), chances(16)];
  return (length) => {
    const slot = bits.tree(slots, Math.min(length - 2, 3) << 6, 6);
    if (slot < 4) return 1 + slot;
    const count = (slot >> 1) - 1;
    const rest =
      slot < 14 ? bits.reversed(near, slot << 5, count) : 16 * bits.plain(count - 4) + bits.reversed(lowest, 0, 4);
    return 1 + ((2 | (slot & 1)) << count) + rest;
  };
}

/** Reads a byte. Straight after a copy, it has other chances for as long as it is like the byte that was not copied. */
function literals(bits: Bits): (previous: number, uncopied: number) => number {
  const table = chances(8 * 0x300);
  return (previous, uncopied) => {
    const base = (previous >> 5) * 0x300;
    let node = 1;
    for (let place = 7, isAlike = uncopied >= 0; place >= 0; place--) {
      const expected = (uncopied >> place) & 1;
      node = 2 * node + bits.bit(table, base + node + (isAlike ? (1 + expected) << 8 : 0));
      isAlike &&= (node & 1) === expected;
    }
    return node & 0xff;
  };
}

/** The file must state its length, and have the usual settings: lc = 3, lp = 0 and pb = 2. */
export function decompress(file: Uint8Array): Uint8Array {
  const bytes = new Uint8Array(new DataView(file.buffer, file.byteOffset).getUint32(5, true));
  const bits = new Bits(file);
  const [literal, distance, newLength, oldLength] = [literals(bits), distances(bits), lengths(bits), lengths(bits)];
  const [isCopy, isOld, isOlder, isLong] = [chances(12 << 2), chances(12), chances(3 * 12), chances(12 << 2)];
  const recent = Int32Array.of(1, 1, 1, 1);
  // The state stands for what the last few steps were. It is below 7 after a literal.
  for (let place = 0, state = 0; place < bytes.length;) {
    const phase = place & 3;
    if (!bits.bit(isCopy, (state << 2) + phase)) {
      bytes[place] = literal(place && (bytes[place - 1] ?? 0), state < 7 ? -1 : (bytes[place - (recent[0] ?? 0)] ?? 0));
      place++;
      state = state < 4 ? 0 : state - (state < 10 ? 3 : 6);
      continue;
    }
    let length, back;
    let age = 0;
    if (bits.bit(isOld, state)) {
      while (age < 3 && bits.bit(isOlder, 12 * age + state)) age++;
      length = age > 0 || bits.bit(isLong, (state << 2) + phase) ? oldLength(phase) : 1;
      back = recent[age] ?? 0;
      state = state >= 7 ? 11 : length > 1 ? 8 : 9;
    } else {
      length = newLength(phase);
      back = distance(length);
      age = 3;
      state = state >= 7 ? 10 : 7;
    }
    for (; age > 0; age--) recent[age] = recent[age - 1] ?? 0;
    recent[0] = back;
    for (const end = place + length; place < end; place++) bytes[place] = bytes[place - back] ?? 0;
  }
  return bytes;
}
