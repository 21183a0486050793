/**
 * WebAssembly with its bytes sorted by kind: all opcodes together, all locals, and so on. Code that differs only in its
 * numbers then repeats, which makes the engine a tenth smaller as LZMA.
 */

const [OPCODES, LOCALS, CONSTANTS, OFFSETS, CALLEES, LABELS, FLOATS, HEADERS, REST] = [
  0, 1, 2, 3, 4, 5, 6, 7, 8,
] as const;
const STREAM_COUNT = REST + 1;

const MAGIC_BYTES = 8;
const CODE_SECTION = 10;

/** The streams one after another, and the place at which each starts. */
export function split(wasm: Uint8Array): { bytes: Uint8Array; starts: number[] } {
  const streams = Array.from({ length: STREAM_COUNT }, (): number[] => []);
  walk(wasm.length, (stream, place) => {
    const byte = wasm[place] ?? 0;
    streams[stream]?.push(byte);
    return byte;
  });
  const starts = streams.map((_, index) => streams.slice(0, index).reduce((sum, { length }) => sum + length, 0));
  return { bytes: Uint8Array.from(streams.flat()), starts };
}

/** The module that was split. */
export function join(bytes: Uint8Array, starts: number[]): Uint8Array<ArrayBuffer> {
  const [wasm, next] = [new Uint8Array(bytes.length), [...starts]];
  walk(wasm.length, (stream, place) => {
    const from = next[stream] ?? 0;
    next[stream] = from + 1;
    return (wasm[place] = bytes[from] ?? 0);
  });
  return wasm;
}

/** Goes through a module, and asks for each byte by its stream and its place. */
function walk(length: number, byteAt: (stream: number, place: number) => number): void {
  let place = 0;

  function bytes(stream: number, count: number): void {
    for (; count > 0; count--) byteAt(stream, place++);
  }

  /** A number in LEB128. Only small ones matter here. */
  function number(stream: number): number {
    for (let value = 0, shift = 0; ; shift += 7) {
      if (place >= length) throw new Error("the module ends in the middle of a number");
      const byte = byteAt(stream, place++);
      value |= (byte & 0x7f) << shift;
      if (byte < 0x80) return value;
    }
  }

  /** An alignment, which all but follows from the opcode, and an offset. Or the type and table of an indirect call. */
  function address(): void {
    number(OPCODES);
    number(OFFSETS);
  }

  /** What else follows an opcode is small numbers, which pass for opcodes that have nothing after them. */
  function instruction(): void {
    const opcode = byteAt(OPCODES, place++);
    if (opcode >= 0x20 && opcode <= 0x22) number(LOCALS);
    else if ((opcode >= 0x28 && opcode <= 0x3e) || opcode === 0x11) address();
    else if (opcode === 0x41 || opcode === 0x42) number(CONSTANTS);
    else if (opcode === 0x43 || opcode === 0x44) bytes(FLOATS, opcode === 0x43 ? 4 : 8);
    else if (opcode === 0x10) number(CALLEES);
    else if (opcode === 0x0c || opcode === 0x0d) number(LABELS);
    else if (opcode === 0x0e) for (let count = number(LABELS); count >= 0; count--) number(LABELS);
    else if (opcode === 0xfd) vectorInstruction(number(OPCODES));
    else if ((opcode >= 0x02 && opcode <= 0x04) || (opcode >= 0x23 && opcode <= 0x26) || opcode === 0xfc)
      number(OPCODES);
  }

  function vectorInstruction(opcode: number): void {
    if (opcode <= 11 || (opcode >= 84 && opcode <= 93)) address();
    else if (opcode <= 13) bytes(FLOATS, 16);
    // A lane.
    if ((opcode >= 21 && opcode <= 34) || (opcode >= 84 && opcode <= 91)) number(OPCODES);
  }

  function body(): void {
    const end = number(HEADERS) + place;
    for (let count = 2 * number(HEADERS); count > 0; count--) number(HEADERS);
    while (place < end) instruction();
  }

  bytes(REST, MAGIC_BYTES);
  while (place < length) {
    const [id, size] = [number(REST), number(REST)];
    if (id !== CODE_SECTION) bytes(REST, size);
    else for (let count = number(HEADERS); count > 0; count--) body();
  }
}
