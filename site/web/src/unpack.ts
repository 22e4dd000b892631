import { XzReadableStream } from "xz-decompress";

const ESCAPE = 127;
const PIECE_BYTES = 1 << 15;

/** Reads characters that each spell seven bits. A browser optimises the loop sooner if it runs in pieces. */
function unspelling(packed: string): ReadableStream<Uint8Array> {
  let place = { from: 0, held: 0, bits: 0 };
  return new ReadableStream({
    pull(stream): void {
      const bytes = new Uint8Array(PIECE_BYTES);
      let { from, held, bits } = place;
      let length = 0;
      for (; from < packed.length && length < PIECE_BYTES; from++) {
        const digit = packed.charCodeAt(from);
        held = (held << 7) | (digit === ESCAPE ? packed.charCodeAt(++from) ^ 64 : digit);
        bits += 7;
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
