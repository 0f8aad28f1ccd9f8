import { decodeText, spells } from "../bytes/pieces.ts";
import { unreadable } from "../errors.ts";

export const CARD = 80;
export const BLOCK = 2880;
const EQUALS = 61;
const STRING = /^\s*'((?:[^']|'')*)'/;

/** The keywords of one HDU. A value is parsed only when asked for, so an odd one that nobody needs does no harm. */
export class Header {
  /** Where the data start. */
  readonly end: number;
  readonly #bytes: Uint8Array;
  readonly #cards = new Map<string, number>();

  constructor(bytes: Uint8Array, start: number, index: number) {
    this.#bytes = bytes;
    let at = start;
    for (; !spells(bytes, "END     ", at); at += CARD) {
      if (at + CARD > bytes.length) throw unreadable(`truncated FITS: the header of HDU ${index} has no END.`);
      if (bytes[at + 8] !== EQUALS) continue;
      let keyword = "";
      for (let place = at; place < at + 8 && bytes[place] > 32; place++) {
        keyword += String.fromCharCode(bytes[place] >= 97 ? bytes[place] - 32 : bytes[place]);
      }
      if (!this.#cards.has(keyword)) this.#cards.set(keyword, at);
    }
    this.end = start + Math.ceil((at + CARD - start) / BLOCK) * BLOCK;
  }

  #field(at: number): string {
    return decodeText(this.#bytes.subarray(at + 9, at + CARD));
  }

  /** Any value as text. Undefined if the keyword is absent or empty. */
  text(keyword: string): string | undefined {
    let at = this.#cards.get(keyword);
    if (at === undefined) return undefined;
    const field = this.#field(at);
    let value = STRING.exec(field)?.[1].trimEnd();
    if (value === undefined) return field.split("/", 1)[0].trim() || undefined;
    for (at += CARD; value.endsWith("&") && spells(this.#bytes, "CONTINUE", at); at += CARD) {
      value = value.slice(0, -1) + (STRING.exec(this.#field(at))?.[1].trimEnd() ?? "");
    }
    return value.replaceAll("''", "'").trim() || undefined;
  }

  /** Undefined unless the value is a finite number, quoted or not. */
  number(keyword: string): number | undefined {
    const text = this.text(keyword);
    const value = text === undefined ? Number.NaN : Number(text.replace(/d/i, "e"));
    return Number.isFinite(value) ? value : undefined;
  }
}
