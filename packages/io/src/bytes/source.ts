/** A file that can be read at any position. A FITS table is read from one in blocks, and never held whole. */
export interface ByteSource {
  /** In bytes. */
  readonly size: number;
  /** Fills `buffer` with the bytes that start at `position`, or throws. Nothing past `size` is asked for. */
  read(buffer: Uint8Array, position: number): void;
}

/** A stretch of a file, whether that is in memory or still to be read. */
export class Extent {
  readonly length: number;
  readonly #file: Uint8Array | ByteSource;
  readonly #start: number;
  #reused: Uint8Array | undefined;

  constructor(file: Uint8Array | ByteSource, start = 0, length = "size" in file ? file.size : file.length) {
    this.#file = file;
    this.#start = start;
    this.length = length;
  }

  part(start: number, length: number): Extent {
    return new Extent(this.#file, this.#start + start, length);
  }

  /** Up to `most` bytes, which stay valid only until the next call. */
  bytes(start: number, most: number): Uint8Array {
    const file = this.#file;
    const position = this.#start + start;
    const length = Math.max(0, Math.min(most, this.length - start));
    if (!("size" in file)) return file.subarray(position, position + length);
    if (!this.#reused || this.#reused.length < length) this.#reused = new Uint8Array(length);
    const bytes = this.#reused.subarray(0, length);
    if (length > 0) file.read(bytes, position);
    return bytes;
  }
}
