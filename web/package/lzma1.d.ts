// lzma1 gives its source as its types, and that does not pass this project's checks.

export function decompress(data: Uint8Array): Uint8Array<ArrayBuffer>;
