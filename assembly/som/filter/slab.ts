// The shape of a tile. Its codes lie in a ball, and, as grid neighbours do, close to a plane through the ball's centre.
//
// With P the projection on that plane, any offset y has |y|^2 = |P y|^2 + |Q y|^2. That holds for every P that stretches
// nothing, so the plane's two axes need be neither the best nor exactly perpendicular. The slab is the range of P y over
// the tile, and the largest |Q y|.

import { normalise, sumLanes } from "../distance";
import { RADIUS } from "./filter";

const POWER_ITERATIONS = 2;

/** Lengths are in code steps. The i16 centre and two axes follow it, each as long as a code. */
@unmanaged
export class Slab {
  /** The furthest that any code of the tile moved when it was last encoded, rounded up. */
  drift: i32;
  /** The largest error of those codes. */
  error: f32;
  radius: f32;
  /** Half the squared length of the centre, rounded down. */
  centreNorm: i32;
  /** Turns a product with an axis into a length. */
  axisScale: f32;
  /** The product of the centre with each axis. */
  firstOrigin: i32;
  secondOrigin: i32;
  /** How far the codes lie from the centre along each axis, and off the plane. */
  firstExtent: f32;
  secondExtent: f32;
  thickness: f32;
}

function dotCodes(first: usize, second: usize, codeBytes: usize): i32 {
  let sums = i32x4.splat(0);
  for (let at: usize = 0; at < codeBytes; at += 16) {
    sums = i32x4.add(sums, i32x4.dot_i16x8_s(v128.load(first + at), v128.load(second + at)));
  }
  sums = i32x4.add(sums, v128.shuffle<i32>(sums, sums, 2, 3, 0, 1));
  return i32x4.extract_lane(sums, 0) + i32x4.extract_lane(sums, 1);
}

function dot(first: usize, second: usize, bytes: usize): f32 {
  let sums = f32x4.splat(0);
  for (let at: usize = 0; at < bytes; at += 16) {
    sums = f32x4.add(sums, f32x4.mul(v128.load(first + at), v128.load(second + at)));
  }
  return sumLanes(sums);
}

function addMultiple(target: usize, factor: f32, source: usize, bytes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    v128.store(target + at, f32x4.add(v128.load(target + at), f32x4.mul(f32x4.splat(factor), v128.load(source + at))));
  }
}

/** Writes the rounded mean of 16 codes, and each code's offset from it in f32. */
function centreCodes(codes: usize, codeBytes: usize, centre: usize, offsets: usize): void {
  for (let at: usize = 0; at < codeBytes; at += 8) {
    let sums = i32x4.splat(8);
    for (let slot: usize = 0; slot < 16; slot++) sums = i32x4.add(sums, v128.load16x4_s(codes + slot * codeBytes + at));
    const mean = i32x4.shr_s(sums, 4);
    v128.store64_lane(centre + at, i16x8.narrow_i32x4_s(mean, mean), 0);
    for (let place = at; place < 16 * codeBytes; place += codeBytes) {
      v128.store(offsets + 2 * place, f32x4.convert_i32x4_s(i32x4.sub(v128.load16x4_s(codes + place), mean)));
    }
  }
}

/** Writes as a code the direction in which 16 f32 offsets spread most, and takes it out of them. Two more rows are work space. */
function takeAxis(offsets: usize, bytes: usize, axis: usize): void {
  const direction = offsets + 16 * bytes;
  const next = direction + bytes;
  let longest = offsets;
  let most: f32 = 0;
  for (let offset = offsets; offset < direction; offset += bytes) {
    const squares = dot(offset, offset, bytes);
    longest = select<usize>(offset, longest, squares > most);
    most = select<f32>(squares, most, squares > most);
  }
  memory.copy(direction, longest, bytes);
  for (let iteration = 0; iteration < POWER_ITERATIONS; iteration++) {
    memory.fill(next, 0, bytes);
    for (let offset = offsets; offset < direction; offset += bytes) {
      addMultiple(next, dot(offset, direction, bytes), offset, bytes);
    }
    normalise(next, bytes);
    memory.copy(direction, next, bytes);
  }
  for (let offset = offsets; offset < direction; offset += bytes) {
    addMultiple(offset, -dot(offset, direction, bytes), direction, bytes);
  }
  for (let at: usize = 0; at < bytes; at += 4) store<i16>(axis + (at >> 1), i32(RADIUS * load<f32>(direction + at)));
}

/** Fits a slab, whose centre and axes go to `centre` on, round 16 codes. `work` is room for 18 f32 rows. */
export function fitSlab(slab: Slab, centre: usize, codes: usize, codeBytes: usize, work: usize): void {
  const firstAxis = centre + codeBytes;
  const secondAxis = firstAxis + codeBytes;
  centreCodes(codes, codeBytes, centre, work);
  takeAxis(work, 2 * codeBytes, firstAxis);
  takeAxis(work, 2 * codeBytes, secondAxis);

  // Gershgorin's bound on the most that the two axes stretch a vector.
  const longer = max(dotCodes(firstAxis, firstAxis, codeBytes), dotCodes(secondAxis, secondAxis, codeBytes));
  const stretch = Math.sqrt(1 + f64(longer) + abs(f64(dotCodes(firstAxis, secondAxis, codeBytes))));
  const centreSquares = dotCodes(centre, centre, codeBytes);
  slab.axisScale = f32(0.999999 / stretch);
  slab.centreNorm = centreSquares >> 1;
  slab.firstOrigin = dotCodes(centre, firstAxis, codeBytes);
  slab.secondOrigin = dotCodes(centre, secondAxis, codeBytes);

  let radius: f64 = 0;
  let firstExtent: f64 = 0;
  let secondExtent: f64 = 0;
  let thickness: f64 = 0;
  for (let code = codes; code < codes + 16 * codeBytes; code += codeBytes) {
    const squares = f64(dotCodes(code, code, codeBytes)) + centreSquares - 2 * f64(dotCodes(code, centre, codeBytes));
    const first = f64(dotCodes(code, firstAxis, codeBytes) - slab.firstOrigin) * slab.axisScale;
    const second = f64(dotCodes(code, secondAxis, codeBytes) - slab.secondOrigin) * slab.axisScale;
    radius = max(radius, squares);
    firstExtent = max(firstExtent, abs(first));
    secondExtent = max(secondExtent, abs(second));
    thickness = max(thickness, squares - first * first - second * second);
  }
  slab.radius = f32(Math.sqrt(radius));
  slab.firstExtent = f32(firstExtent);
  slab.secondExtent = f32(secondExtent);
  slab.thickness = f32(Math.sqrt(thickness));
}
