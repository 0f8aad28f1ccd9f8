/** A report of a run with more curves than this holds only some of them. */
export const MOST_ROWS = 3000;
const TOP_ROWS = 1000;

/**
 * The rows that a report holds, in rank order: the top candidates and the `labelled` ones, then one from each cell in
 * turn while there is room. Within a cell, turns go in the order of rank. Every cell gets its first turn.
 */
export function chooseRows(units: ArrayLike<number>, labelled: readonly number[]): number[] {
  if (units.length <= MOST_ROWS) return [...Array(units.length).keys()];
  const chosen = new Set([...Array(TOP_ROWS).keys(), ...labelled.slice(0, TOP_ROWS / 2)]);
  const room = MOST_ROWS - chosen.size;
  const waiting = new Map<number, number[]>();
  for (let row = TOP_ROWS; row < units.length; row++) {
    const rows = waiting.get(units[row]);
    if (!rows) waiting.set(units[row], [row]);
    else if (rows.length < room) rows.push(row);
  }
  const cells = [...waiting.values()];
  const limit = Math.max(MOST_ROWS, chosen.size + cells.length);
  for (let turn = 0; turn < room && chosen.size < MOST_ROWS; turn++) {
    for (const rows of cells) if (turn < rows.length && chosen.size < limit) chosen.add(rows[turn]);
  }
  return [...chosen].sort((a, b) => a - b);
}
