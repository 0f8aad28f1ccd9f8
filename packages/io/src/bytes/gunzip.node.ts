import { pipeline } from "node:stream";
import { createGunzip, gunzipSync } from "node:zlib";

/** Undefined if the data expand past the limit. */
export async function gunzip(bytes: Uint8Array, limit: number): Promise<Uint8Array | undefined> {
  // The trailer's size is only a hint, but when it is right the output needs one buffer and no copy.
  const declared = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length).readUInt32LE(bytes.length - 4);
  const chunkSize = declared > 0 && declared <= Math.min(limit, 1032 * bytes.length) ? declared + 64 : 1 << 16;
  try {
    return gunzipSync(bytes, { chunkSize, maxOutputLength: limit });
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE") return undefined;
    throw error;
  }
}

export function gunzipPieces(pieces: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  // A failure reaches whoever iterates.
  return pipeline(pieces, createGunzip({ chunkSize: 1 << 18 }), () => {});
}
