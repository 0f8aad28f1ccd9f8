import { FlarescopeError, type Table } from "@flarescope/core";
import { concatenate } from "@flarescope/io/pieces";
import type { StoredCurve } from "../run.ts";
import type { Storage } from "../storage.ts";
import { CHUNKS } from "./layout.ts";
import { unpack } from "./pack.ts";

/** Some stored curves, end to end, for another thread. */
export interface CurveParcel {
  readonly bytes: Uint8Array;
  readonly lengths: number[];
  /** Where each came from, to name it if it is damaged. */
  readonly chunks: string[];
}

function damaged(chunk: string): never {
  const fix = "Delete it if it is there, and scan again.";
  throw new FlarescopeError("unreadable", `${CHUNKS}/${chunk} is missing or damaged. ${fix}`);
}

/** Reads the curves of rows of `places`: as they are stored, unpacked, or as a parcel. */
export function curveReader(storage: Storage, places: Table) {
  const [chunks, offsets, lengths] = [places.text("chunk"), places.numbers("offset"), places.numbers("length")];
  async function packed(row: number): Promise<Uint8Array> {
    const bytes = await storage.read(`${CHUNKS}/${chunks[row]}`, { offset: offsets[row], length: lengths[row] });
    return bytes?.length === lengths[row] ? bytes : damaged(chunks[row]);
  }
  return {
    packed,
    unpacked: async (row: number) => unpack<StoredCurve>(await packed(row)) ?? damaged(chunks[row]),
    async parcel(rows: readonly number[]): Promise<CurveParcel> {
      const pieces = [];
      for (const row of rows) pieces.push(await packed(row));
      return {
        bytes: concatenate(pieces),
        lengths: rows.map((row) => lengths[row]),
        chunks: rows.map((row) => chunks[row]),
      };
    },
  };
}

export type CurveReader = ReturnType<typeof curveReader>;

export function* unpackParcel({ bytes, lengths, chunks }: CurveParcel): Generator<StoredCurve, undefined> {
  let start = 0;
  for (const [place, length] of lengths.entries()) {
    yield unpack<StoredCurve>(bytes.subarray(start, start + length)) ?? damaged(chunks[place]);
    start += length;
  }
}
