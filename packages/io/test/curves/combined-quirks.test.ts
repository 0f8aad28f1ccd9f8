import fc from "fast-check";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readCurves } from "../../src/index.ts";

const ROWS = Array.from({ length: 12 }, (_, bin) => [100.5 + 200 * bin, 0.25 + (bin % 5) / 8, 0.0625]);

const quirks = fc.record({
  separator: fc.constantFrom(",", ";", "\t", " ", "|"),
  decimalComma: fc.boolean(),
  title: fc.constantFrom(
    [],
    ["GSN"],
    ["Light curve of GSN 069", ""],
    ["pn, 0.2-2 keV; 200 s bins"],
    ["# note", "Run 2"],
  ),
  names: fc.constantFrom(["time", "rate", "error"], ["TIME", "RATE", "ERROR"], ["Time(s)", "Rate", "Rate_Err"]),
  emptyRow: fc.constantFrom(-1, 0, 1, 7),
  end: fc.constantFrom("\n", "\r\n"),
  mark: fc.constantFrom("", "\ufeff"),
  isoDates: fc.boolean(),
});

function save({ separator, decimalComma, title, names, emptyRow, end, mark, isoDates }) {
  const number = (value) => (decimalComma && separator !== "," ? String(value).replace(".", ",") : String(value));
  const time = (seconds) => (isoDates ? new Date(1.6e12 + 1000 * seconds).toISOString() : number(seconds));
  const lines = [names, ...ROWS.map(([seconds, ...rest]) => [time(seconds), ...rest.map(number)])];
  if (emptyRow >= 0) lines.splice(emptyRow, 0, ["", "", ""]);
  return new TextEncoder().encode(mark + [...title, ...lines.map((cells) => cells.join(separator))].join(end) + end);
}

test("a curve saved with any mixture of quirks reads as the clean one", async () => {
  const property = fc.asyncProperty(quirks, async (chosen) => {
    const [{ curve }] = await readCurves(save(chosen));
    const read = Array.from(curve.time, (at, bin) => [
      Math.round(at - curve.time[0]),
      curve.rate[bin],
      curve.error[bin],
    ]);
    assert.equal(
      read,
      ROWS.map(([seconds, ...rest]) => [seconds - ROWS[0][0], ...rest]),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 1500 });
});

test.run();
