import { sumLanes } from "./distance";
import { Job } from "./job";

/**
 * Finds best units without a search, while the units form an even rectangular grid along perpendicular axes. Each of
 * the `sides` is 16 bytes and a row of f32: its length in units and its step in unit numbers as i32, and the f32
 * offset and the direction that turn a row into its place along the side.
 */
export function placeOnPlane(at: usize, sides: usize, sideCount: i32, partRows: i32, part: i32): void {
  const job = changetype<Job>(at);
  const rowBytes = job.rowBytes;
  const end = min(job.rowCount, (part + 1) * partRows);
  for (let index = part * partRows; index < end; index++) {
    const row = job.row(index);
    let cell = 0;
    for (let left = sideCount, side = sides; left > 0; left--, side += 16 + rowBytes) {
      let sum = v128.load32_zero(side, 8);
      for (let column: usize = 0; column < rowBytes; column += 16) {
        sum = f32x4.add(sum, f32x4.mul(v128.load(row + column), v128.load(side + column, 16)));
      }
      const last = f32x4.splat(f32(load<i32>(side) - 1));
      const place = f32x4.pmin(last, f32x4.pmax(f32x4.splat(0), f32x4.splat(sumLanes(sum))));
      // Halves round down, to the lower unit.
      cell += i32(ceil(f32x4.extract_lane(place, 0) - 0.5)) * load<i32>(side, 4);
    }
    store<i32>(job.cells + usize(index) * 4, cell);
  }
}

/** Sets a unit to a point in the space of three axes. `basis` is four rows of f64: the origin, then the axes. */
export function placeOnAxes(unit: usize, rowBytes: usize, basis: usize, x: f64, y: f64, z: f64): void {
  const step = rowBytes * 2;
  for (let at = unit; at < unit + rowBytes; at += 4, basis += 8) {
    const inPlane = load<f64>(basis) + x * load<f64>(basis + step) + y * load<f64>(basis + 2 * step);
    store<f32>(at, f32(inPlane + z * load<f64>(basis + 3 * step)));
  }
}
