import { searchRow } from "../exhaustive";
import {
  BARRED,
  Block,
  consider,
  distanceTo,
  FIND_BYTES,
  FINDS,
  FINDS_BYTES,
  LIST_BYTES,
  SECOND_DISTANCES,
  SPARE_BOUNDS,
  TILE_ROWS,
  updateReaches,
} from "./block";
import { listRowsByTile, listUnsureRows, measureBoxes } from "./boxes";
import { BLOCK_ROWS, Filter } from "./filter";
import { scoreTile, settleFinds, tryLeaders } from "./tiles";

const QUAD_BOUNDS_BYTES: usize = 8 * BLOCK_ROWS;

// How far a block's bounds can be trusted.
const UNKNOWN = 0;
const BEFORE_DRIFT = 1;
const CURRENT = 2;

function findsAreFull(block: Block): bool {
  return block.findsEnd + usize(BLOCK_ROWS + 2) * FIND_BYTES > block.at(FINDS + FINDS_BYTES);
}

/** Goes quad by quad and tile by tile, each over all the rows that need it: long loops with nothing to mispredict. */
function searchTiles(block: Block, allBounds: usize, trust: i32): void {
  const filter = block.filter;
  updateReaches(block);
  for (let quad = 0; quad < filter.quadCount; quad++) {
    const bounds = allBounds + usize(quad) * QUAD_BOUNDS_BYTES;
    const drifts = trust === BEFORE_DRIFT ? load<u64>(filter.drifts + usize(quad) * 8) : 0;
    const unsureBytes = listUnsureRows(block, bounds, trust === UNKNOWN ? u64.MAX_VALUE : drifts);
    measureBoxes(block, filter.box(quad), unsureBytes);
    let lengths = listRowsByTile(block, bounds, unsureBytes);
    for (let corner: usize = 0; lengths; corner++, lengths >>= 16) {
      if (findsAreFull(block)) settleFinds(block);
      const list = block.at(TILE_ROWS + corner * LIST_BYTES);
      scoreTile(block, 4 * quad + i32(corner), list, usize(lengths & 0xffff), bounds + 2 * corner);
    }
  }
  settleFinds(block);
}

/** Gives rows that have no earlier unit a good first one, from a sample of the whole map. */
function scout(block: Block): void {
  const filter = block.filter;
  const list = block.at(TILE_ROWS);
  for (let row = 0; row < block.rowCount; row++) store<i32>(list + usize(row) * 4, row);
  updateReaches(block);
  for (let index = 0; index < filter.scoutCount; index++) {
    scoreTile(block, 4 * filter.quadCount + index, list, usize(block.rowCount) * 4, block.at(SPARE_BOUNDS));
    if (index + 1 < filter.scoutCount && !findsAreFull(block)) continue;
    tryLeaders(block);
    block.findsEnd = block.at(FINDS);
  }
}

function startFromCells(block: Block, first: i32): void {
  const job = block.filter.job;
  for (let row: usize = 0; row < usize(block.rowCount); row++) {
    const complete = job.presentIn(first + i32(row)) === job.columnCount;
    const cell = load<i32>(block.cells + row * 4);
    store<f32>(block.distances + row * 4, complete ? distanceTo(block, row, cell) : NaN);
  }
}

/** Bars each row's best unit, and starts the row from the units numbered next to it. */
function startFromNeighbours(block: Block, first: i32): void {
  const job = block.filter.job;
  memory.copy(block.at(BARRED), block.cells, usize(block.rowCount) * 4);
  block.cells = job.secondCells + usize(first) * 4;
  block.distances = block.at(SECOND_DISTANCES);
  for (let row: usize = 0; row < usize(block.rowCount); row++) {
    const complete = job.presentIn(first + i32(row)) === job.columnCount;
    store<f32>(block.distances + row * 4, complete ? Infinity : NaN);
    if (!complete) continue;
    const best = load<i32>(block.at(row * 4), BARRED);
    consider(block, row, max(best - 1, 0));
    consider(block, row, min(best + 1, job.unitCount - 1));
  }
}

/**
 * Finds the best unit of each row of a block, as `searchRow` would. `again` says that the block was searched once
 * before the units were last encoded, so that its cells and bounds are of use. The map needs at least two units.
 */
export function searchBlock(at: usize, again: bool, withSecond: bool, index: i32, scratch: usize): void {
  const filter = changetype<Filter>(at);
  const job = filter.job;
  const first = index * BLOCK_ROWS;
  const block = changetype<Block>(scratch);
  block.filter = filter;
  block.rowCount = min(BLOCK_ROWS, job.rowCount - first);
  block.rows = job.row(first);
  block.rowBytes = job.rowBytes;
  block.weights = job.weights;
  block.codes = filter.rowCodes + usize(first) * filter.codeBytes;
  block.norms = filter.rowNorms + usize(first) * 4;
  block.cells = job.cells + usize(first) * 4;
  block.distances = job.distances + usize(first) * 4;
  block.findsEnd = block.at(FINDS);
  memory.fill(block.at(BARRED), 0xff, 4 * BLOCK_ROWS);

  if (!again) memory.fill(block.cells, 0, usize(block.rowCount) * 4);
  startFromCells(block, first);
  if (!again) scout(block);
  const remembered = index < filter.rememberedBlocks;
  const ownBounds = filter.bounds + usize(index) * usize(filter.quadCount) * QUAD_BOUNDS_BYTES;
  const bounds = remembered ? ownBounds : block.at(SPARE_BOUNDS);
  searchTiles(block, bounds, again && remembered ? BEFORE_DRIFT : UNKNOWN);
  if (withSecond) {
    startFromNeighbours(block, first);
    searchTiles(block, bounds, CURRENT);
  }
  for (let row = first; row < first + block.rowCount; row++) {
    if (job.presentIn(row) < job.columnCount) searchRow(job, row, withSecond, block.at(SPARE_BOUNDS));
  }
}
