// Draco's decoder allocates whatever its header asks for, so the header is compared with the accessors first.

import type { Field } from "./field.js";

const HAS_METADATA = 0x8000;
const [TRIANGLE_MESH, EDGEBREAKER] = [1, 1];

/** How many triangles and vertices a Draco mesh says that it has. */
export function dracoCounts(bytes: Uint8Array, field: Field): { triangles: number; vertices: number } {
  let at = 0;
  function byte(): number {
    const value = bytes[at++];
    if (value === undefined) throw field.fault("its Draco data is cut short", "corrupt_data");
    return value;
  }
  function varint(): number {
    let value = 0;
    for (let place = 1, next = 0x80; next >= 0x80; place *= 0x80) {
      if (place > 2 ** 32) throw field.fault("its Draco header is damaged", "corrupt_data");
      next = byte();
      value += (next & 0x7f) * place;
    }
    return value;
  }
  function skip(count: number): void {
    at += count;
  }
  /** A table of names and values, and then its named tables. */
  function skipMetadata(): void {
    for (let tables = 1; tables > 0; ) {
      for (let entries = varint(); entries > 0; entries--) {
        skip(byte());
        skip(varint());
      }
      tables += varint() - 1;
      if (tables > 0) skip(byte());
    }
  }

  if (String.fromCharCode(byte(), byte(), byte(), byte(), byte()) !== "DRACO") {
    throw field.fault("its buffer view holds no Draco data", "corrupt_data");
  }
  const [version, kind, method, flags] = [`${byte()}.${byte()}`, byte(), byte(), byte() | (byte() << 8)];
  if (version !== "2.2" || kind !== TRIANGLE_MESH) {
    throw field.fault("its data is not a triangle mesh of Draco's bitstream 2.2", "unsupported");
  }
  if (flags & HAS_METADATA) {
    for (let attributes = varint(); attributes > 0; attributes--) {
      varint();
      skipMetadata();
    }
    skipMetadata();
  }
  if (method !== EDGEBREAKER) return { triangles: varint(), vertices: varint() };
  skip(1);
  return { vertices: varint(), triangles: varint() };
}
