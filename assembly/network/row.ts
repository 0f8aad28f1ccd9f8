// The forward pass for one row, to the same bits as a block's. Here the lanes hold units, and inputs of 0 are skipped.
//
// tiles     f32, layer after layer, in tiles of 16 units: their biases, then their weights for each input.
import { layerBytes, layerCount, unitsAt, widthOf } from "./layout";

const TILE_UNITS = 16;
const TILE_LINE_BYTES: usize = 64;

function tileCount(units: i32): i32 {
  return (units + TILE_UNITS - 1) / TILE_UNITS;
}

export function tilesBytes(shape: usize): usize {
  let lines = 0;
  for (let layer = 0; layer < layerCount(shape); layer++) {
    lines += tileCount(unitsAt(shape, layer + 1)) * (unitsAt(shape, layer) + 1);
  }
  return usize(lines) * TILE_LINE_BYTES;
}

/** Lays a network's weights out in zeroed `tiles`. */
export function fillTiles(shape: usize, weights: usize, tiles: usize): void {
  for (let layer = 0; layer < layerCount(shape); layer++) {
    const inputs = unitsAt(shape, layer);
    const units = unitsAt(shape, layer + 1);
    const tileBytes = usize(inputs + 1) * TILE_LINE_BYTES;
    for (let unit = 0; unit < units; unit++) {
      const lane = tiles + usize(unit / TILE_UNITS) * tileBytes + usize(unit % TILE_UNITS) * 4;
      for (let line = 0; line <= inputs; line++) {
        store<f32>(lane + usize(line) * TILE_LINE_BYTES, load<f32>(weights + usize(unit * widthOf(inputs) + line) * 4));
      }
    }
    weights += layerBytes(inputs, units);
    tiles += usize(tileCount(units)) * tileBytes;
  }
}

/** Lists each value that is not 0, with the offset of its line in a tile. Gives the end of the list. */
function listActive(values: usize, count: i32, list: usize): usize {
  for (let index: usize = 0; index < usize(count); index++) {
    const value = load<f32>(values + index * 4);
    store<f32>(list, value);
    store<u32>(list, u32((index + 1) * TILE_LINE_BYTES), 4);
    list += usize(value !== 0) << 3;
  }
  return list;
}

function combineTile(tile: usize, list: usize, end: usize, floor: v128, target: usize): void {
  let sum0 = v128.load(tile);
  let sum1 = v128.load(tile, 16);
  let sum2 = v128.load(tile, 32);
  let sum3 = v128.load(tile, 48);
  for (; list !== end; list += 8) {
    const value = v128.load32_splat(list);
    const line = tile + load<u32>(list, 4);
    sum0 = f32x4.add(sum0, f32x4.mul(value, v128.load(line)));
    sum1 = f32x4.add(sum1, f32x4.mul(value, v128.load(line, 16)));
    sum2 = f32x4.add(sum2, f32x4.mul(value, v128.load(line, 32)));
    sum3 = f32x4.add(sum3, f32x4.mul(value, v128.load(line, 48)));
  }
  v128.store(target, f32x4.pmax(sum0, floor));
  v128.store(target, f32x4.pmax(sum1, floor), 16);
  v128.store(target, f32x4.pmax(sum2, floor), 32);
  v128.store(target, f32x4.pmax(sum3, floor), 48);
}

/** Adds `share` of a record's logits to `logits`. `level` and `list` each hold 8 bytes a unit of any level, and 64 more. */
export function addRowLogits(
  shape: usize,
  tiles: usize,
  record: usize,
  level: usize,
  list: usize,
  share: f32,
  logits: usize,
): void {
  const layers = layerCount(shape);
  for (let layer = 0; layer < layers; layer++) {
    const inputs = unitsAt(shape, layer);
    const end = listActive(layer === 0 ? record + 4 : level, inputs, list);
    const floor = f32x4.splat(layer === layers - 1 ? f32.NEGATIVE_INFINITY : 0);
    for (let tile = 0; tile < tileCount(unitsAt(shape, layer + 1)); tile++) {
      combineTile(tiles, list, end, floor, level + usize(tile) * TILE_LINE_BYTES);
      tiles += usize(inputs + 1) * TILE_LINE_BYTES;
    }
  }
  for (let offset: usize = 0; offset < usize(unitsAt(shape, layers)) * 4; offset += 4) {
    store<f32>(logits + offset, load<f32>(logits + offset) + share * load<f32>(level + offset));
  }
}
