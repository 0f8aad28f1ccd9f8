import { concatenate, piecesOf, streamOf } from "./pieces.ts";

/** Undefined if the data expand past the limit. */
export async function gunzip(bytes: Uint8Array, limit: number): Promise<Uint8Array | undefined> {
  const pieces = [];
  let length = 0;
  for await (const piece of gunzipPieces(piecesOf(new Blob([bytes as BlobPart]).stream()))) {
    length += piece.length;
    if (length > limit) return undefined;
    pieces.push(piece);
  }
  return concatenate(pieces);
}

export function gunzipPieces(pieces: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  const decompression = new DecompressionStream("gzip") as ReadableWritablePair<Uint8Array, Uint8Array>;
  return piecesOf(streamOf(pieces).pipeThrough(decompression));
}
