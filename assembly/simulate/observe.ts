import { at, put, skip } from "../math/arrays";
import { deriveKey } from "../math/random";
import { poissonAt } from "./poisson";

/**
 * Counts photons from level x brightness and from a background of `quiet` x (1 + flaring). With an `area` above 0, the
 * background is measured in a region that many times larger and subtracted; the source region really holds `mismatch`
 * times its share. Writes five arrays of `count` to `measured`: counts, then rate, its error, background and its error,
 * those four multiplied by `unit`.
 */
export function observe(
  key: f64,
  brightness: usize,
  flaring: usize,
  exposure: usize,
  count: i32,
  level: f64,
  quiet: f64,
  area: f64,
  mismatch: f64,
  unit: f64,
  measured: usize,
): void {
  const backgroundKey = deriveKey(key, -1);
  const share = area > 0 ? 1 / area : 0;
  for (let bin = 0; bin < count; bin++) {
    const seconds = at(exposure, bin);
    const background = quiet * (1 + at(flaring, bin)) * seconds;
    const inside = poissonAt(key, bin, level * at(brightness, bin) * seconds + mismatch * background);
    const outside = poissonAt(backgroundKey, bin, area * background);
    const scale = unit / seconds;
    put(measured, bin, inside);
    put(skip(measured, count), bin, scale * (inside - share * outside));
    put(skip(measured, 2 * count), bin, scale * Math.sqrt(inside + share * share * outside));
    put(skip(measured, 3 * count), bin, scale * share * outside);
    put(skip(measured, 4 * count), bin, scale * share * Math.sqrt(outside));
  }
}
