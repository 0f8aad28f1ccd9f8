// JavaScript engines round these differently, so any result that must repeat to the byte takes them from here.

export function exp(x: f64): f64 {
  return Math.exp(x);
}

export function log(x: f64): f64 {
  return Math.log(x);
}

export function pow(base: f64, exponent: f64): f64 {
  return Math.pow(base, exponent);
}

export function sin(radians: f64): f64 {
  return Math.sin(radians);
}

export function cos(radians: f64): f64 {
  return Math.cos(radians);
}
