import { XzReadableStream } from "xz-decompress";

/** How many bits each character spells. One whose partner HTML would not keep spells six: see the build's spell. */
const WIDTHS = Uint8Array.from({ length: 128 }, (_, digit) =>
  "\0\r<&".includes(String.fromCharCode(digit ^ 1)) ? 6 : 7,
);
const PIECE_BYTES = 1 << 15;

/** Reads the bits that characters spell. A browser optimises the loop sooner if it runs in pieces. */
function unspelling(packed: string): ReadableStream<Uint8Array> {
  let place = { from: 0, held: 0, bits: 0 };
  return new ReadableStream({
    pull(stream): void {
      const bytes = new Uint8Array(PIECE_BYTES);
      let { from, held, bits } = place;
      let length = 0;
      for (; from < packed.length && length < PIECE_BYTES; from++) {
        const digit = packed.charCodeAt(from);
        const width = WIDTHS[digit];
        held = (held << width) | (digit >> (7 - width));
        bits += width;
        if (bits >= 8) {
          bits -= 8;
          bytes[length++] = held >> bits;
        }
      }
      place = { from, held, bits };
      stream.enqueue(bytes.subarray(0, length));
      if (from === packed.length) stream.close();
    },
  });
}

/** Undoes the build's packing, which is xz spelt as text. */
export function unpacking(packed: string): ReadableStream<Uint8Array> {
  return new XzReadableStream(unspelling(packed));
}

export function unpack(packed: string): Promise<ArrayBuffer> {
  return new Response(unpacking(packed)).arrayBuffer();
}
