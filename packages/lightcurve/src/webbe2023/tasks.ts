import { measureQpe14, qpe14 } from "../features/qpe14.ts";
import { drawRates, resolveSettings, type Webbe2023Settings } from "./simulate.ts";

export interface Batch {
  seed: number;
  first: number;
  count: number;
  settings: Webbe2023Settings;
}

/** The `qpe14` features of a run of simulated curves, one array a feature. */
function measureWebbe2023({ seed, first, count, settings }: Batch): Float64Array[] {
  const resolved = resolveSettings(settings);
  const columns = qpe14.features.map(() => new Float64Array(count));
  for (let row = 0; row < count; row++) {
    const features = measureQpe14(drawRates(seed, first + row, resolved).rate);
    for (let column = 0; column < columns.length; column++) columns[column][row] = features[column];
  }
  return columns;
}

export const webbe2023Tasks = { measureWebbe2023 };
