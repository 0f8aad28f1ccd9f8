import { type ClusterOptions, type Column, FlarescopeError, type Grid, Table } from "@flarescope/core";
import type { TableFormat } from "@flarescope/io";
import { loadMap } from "../files/map.ts";
import { loadTable, saveTable } from "../files/tables.ts";

interface ProjectOptions {
  out?: string;
  format?: TableFormat;
  clusters?: ClusterOptions["method"];
  clusterCount?: number;
  fill?: boolean;
  seed: number;
  threads?: number;
}

/** Each row takes its cell's value. */
function byCell(name: string, cells: Int32Array, perUnit: ArrayLike<number>): Column {
  return { name, values: new Float64Array(cells).map((cell) => perUnit[cell] ?? Number.NaN) };
}

function coordinateColumns({ size, coordinates }: Grid, cells: Int32Array): Column[] {
  const names = ["map_x", "map_y", "map_z"].slice(0, Math.max(2, size.length));
  return names.map((name, axis) =>
    byCell(
      name,
      cells,
      coordinates.map((place) => place[axis]),
    ),
  );
}

/** A column of the user's with one of our names, as `distance` often is, stays under the prefix `input_`. */
function append(table: Table, added: Column[]): Table {
  const ours = new Set(added.map(({ name }) => name));
  const kept = table.columns.map((column) => {
    if (!ours.has(column.name)) return column;
    let name = `input_${column.name}`;
    while (table.find(name)) name = `input_${name}`;
    return { ...column, name };
  });
  return new Table([...kept, ...added]);
}

export async function projectTable(mapPath: string, tablePath: string, options: ProjectOptions): Promise<void> {
  const { out, format, clusters: method, clusterCount: count, fill, seed, threads } = options;
  if (count && !method) throw new FlarescopeError("invalid-option", "--cluster-count needs --clusters.");
  if (method === "kmeans" && !count) throw new FlarescopeError("invalid-option", "kmeans needs --cluster-count.");
  const som = await loadMap(mapPath);
  const clusters = method && som.clusters({ method, count, seed });
  const table = await loadTable(tablePath);
  const { cells, distances, outliers, quality } = await som.project(table, { threads });
  if (quality.blankRows > 0) console.error(`Blank rows, which have no cell: ${quality.blankRows}.`);

  const added = [
    ...coordinateColumns(som.grid, cells),
    { name: "distance", values: distances },
    { name: "outlier", values: Float32Array.from(outliers) },
    ...(clusters ? [byCell("cluster", cells, clusters)] : []),
    ...Object.entries(som.labels).map(([name, labels]) => ({
      name: `cell_${name}`,
      values: Array.from(cells, (cell) => labels[cell] ?? ""),
    })),
  ];
  const source = fill ? await som.fillMissing(table, { threads }) : table;
  await saveTable(append(source, added), out, { format, inputs: [mapPath, tablePath] });
}
