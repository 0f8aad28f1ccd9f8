// Merging runs of neighbouring bins. Group g holds the bins `starts[g]..starts[g + 1]`; `starts` is i32.
import { at, put } from "../math/arrays";

/** Times are often rounded, and a centre on the edge of a cell must always fall on the same side. */
const EDGE_TOLERANCE: f64 = 1e-4;

function startOf(starts: usize, group: i32): i32 {
  return load<i32>(starts + usize(group) * 4);
}

/**
 * Groups bins by the cell of `seconds` that holds their centre, counting cells from the start of the first bin.
 * Overwrites `time` and `width` with those of the groups, and gives their number. A lone bin that is no narrower than
 * a cell stays as it is.
 */
export function groupByCell(time: usize, width: usize, count: i32, seconds: f64, starts: usize): i32 {
  const origin = at(time, 0) - at(width, 0) / 2;
  let groups = 0;
  for (let bin = 0; bin < count; groups++) {
    const first = bin;
    const nudge = EDGE_TOLERANCE * min(seconds, at(width, bin));
    const cell = Math.floor((at(time, bin) - origin + nudge) / seconds);
    const end = origin + (cell + 1) * seconds - nudge;
    let widest = at(width, bin);
    for (bin++; bin < count && at(time, bin) < end; bin++) if (at(width, bin) > widest) widest = at(width, bin);
    const kept = bin === first + 1 && widest >= seconds;
    store<i32>(starts + usize(groups) * 4, first);
    put(time, groups, kept ? at(time, first) : origin + (cell + 0.5) * seconds);
    put(width, groups, max(widest, seconds));
  }
  store<i32>(starts + usize(groups) * 4, count);
  return groups;
}

export function sumGroups(values: usize, starts: usize, groups: i32, sums: usize): void {
  for (let group = 0; group < groups; group++) {
    const end = startOf(starts, group + 1);
    let total: f64 = 0;
    for (let bin = startOf(starts, group); bin < end; bin++) total += at(values, bin);
    put(sums, group, total);
  }
}

/** Exposure-weighted means, or with `inQuadrature` their errors. A NaN takes no part. */
export function averageGroups(
  values: usize,
  exposure: usize,
  starts: usize,
  groups: i32,
  inQuadrature: bool,
  means: usize,
): void {
  for (let group = 0; group < groups; group++) {
    const end = startOf(starts, group + 1);
    let total: f64 = 0;
    let live: f64 = 0;
    for (let bin = startOf(starts, group); bin < end; bin++) {
      const term = at(values, bin) * at(exposure, bin);
      if (isNaN(term)) continue;
      total += inQuadrature ? term * term : term;
      live += at(exposure, bin);
    }
    put(means, group, (inQuadrature ? Math.sqrt(total) : total) / live);
  }
}
