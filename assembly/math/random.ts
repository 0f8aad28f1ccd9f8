// A counter-based random stream: every draw is a pure function of a key and an index, so results never depend on
// which thread makes them or in what order. Keys are whole numbers below 2^53, which JavaScript holds exactly.

const GOLDEN_GAMMA: u64 = (u64(0x9e3779b9) << 32) | 0x7f4a7c15;
const FIRST_MULTIPLIER: u64 = (u64(0xbf58476d) << 32) | 0x1ce4e5b9;
const SECOND_MULTIPLIER: u64 = (u64(0x94d049bb) << 32) | 0x133111eb;
const TWO_TO_MINUS_52: f64 = 1.0 / 4503599627370496.0;

/** The SplitMix64 finaliser (Steele, Lea and Flood 2014). */
function mix(state: u64): u64 {
  const first = (state ^ (state >> 30)) * FIRST_MULTIPLIER;
  const second = (first ^ (first >> 27)) * SECOND_MULTIPLIER;
  return second ^ (second >> 31);
}

/** 64 random bits: draw number `index` of the stream `key`. */
export function bitsAt(key: f64, index: u32): u64 {
  return mix(mix(reinterpret<u64>(key)) + (u64(index) + 1) * GOLDEN_GAMMA);
}

/** The key of an independent stream that belongs to `item` within the stream `key`. */
export function deriveKey(key: f64, item: f64): f64 {
  return f64(mix(mix(~reinterpret<u64>(key)) ^ mix(reinterpret<u64>(item) + GOLDEN_GAMMA)) >> 11);
}

/** Uniform on the open interval (0, 1). */
export function uniformAt(key: f64, index: u32): f64 {
  return (f64(i64(bitsAt(key, index) >> 12)) + 0.5) * TWO_TO_MINUS_52;
}

/** Standard normal, by Box-Muller on the two halves of one draw. */
export function normalAt(key: f64, index: u32): f64 {
  const bits = bitsAt(key, index);
  const radius = Math.sqrt(-2 * Math.log((f64(u32(bits >> 32)) + 0.5) / 4294967296.0));
  return radius * Math.cos((2 * Math.PI * f64(u32(bits))) / 4294967296.0);
}
