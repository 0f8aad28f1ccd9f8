// The real curves, and the altered copies of them that the check scans.
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { Random } from "@flarescope/core";
import { readCurves, writeCurve } from "@flarescope/io";
import {
  binSeconds,
  createLightCurve,
  injectEruptions,
  type LightCurve,
  rebin,
  spanSeconds,
} from "@flarescope/lightcurve";

export interface Named {
  readonly file: string;
  readonly curve: LightCurve;
}

const INJECTION = { leastSpan: 20_000, sigma: 10, attempts: 200 };

export async function readFolder(folder: string): Promise<Named[]> {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const files = entries.map((entry) => join(entry.parentPath, entry.name)).sort();
  const curves: Named[] = [];
  for (const file of files)
    curves.push({ file, curve: (await readCurves(readFileSync(file), { name: file }))[0].curve });
  return curves;
}

function save(folder: string, name: string, curve: LightCurve): Named {
  const file = join(folder, `${name}.fits`);
  mkdirSync(folder, { recursive: true });
  writeFileSync(file, writeCurve(curve));
  return { file, curve };
}

const scaled = (values?: Float64Array) => values?.map((value) => value * 1e-12);

export const CHANGES: Record<string, (curve: LightCurve, random: Random) => LightCurve> = {
  rebinned: (curve) => rebin(curve, 2 * binSeconds(curve)),
  "no-errors": ({ time, rate }) => createLightCurve({ time, rate }),
  rescaled: ({ time, rate, error }) => createLightCurve({ time, rate: scaled(rate), error: scaled(error) }),
  thinned: (curve, random) => {
    const lost = new Set(random.permutation(curve.time.length).subarray(0, Math.round(curve.time.length / 10)));
    return createLightCurve({ ...curve, time: curve.time.map((time, bin) => (lost.has(bin) ? Number.NaN : time)) });
  },
};

/** Each curve under each change, in a folder named for the change. */
export function writeChanged(curves: readonly Named[], folder: string): Named[] {
  return Object.entries(CHANGES).flatMap(([name, change]) =>
    curves.map(({ file, curve }, index) =>
      save(join(folder, name), basename(file), change(curve, new Random(1).fork(index))),
    ),
  );
}

/** Every long enough curve with two or more 10-sigma eruptions added: FWHM 1 to 3 ks, duty cycle 0.05 to 0.2. */
export function writeInjected(curves: readonly Named[], folder: string): Named[] {
  const { leastSpan, sigma, attempts } = INJECTION;
  return curves.flatMap(({ file, curve }, index) => {
    if (spanSeconds(curve) < leastSpan) return [];
    for (let attempt = 0; attempt < attempts; attempt++) {
      const random = new Random(1).fork(index).fork(attempt);
      const fwhmSeconds = random.uniform(1000, 3000);
      const train = { fwhmSeconds, recurrenceSeconds: fwhmSeconds / random.uniform(0.05, 0.2), sigma };
      const injection = injectEruptions(curve, train, random);
      const whole = injection.pulses.filter((pulse) => pulse.sigma > 0.95 * sigma);
      if (whole.length >= 2) return [save(folder, String(index), injection.curve)];
    }
    throw new Error(`two eruptions never fit in ${file}`);
  });
}
