// Trains a map on the numeric columns of a table, and draws its U-matrix: node map-a-table.mjs TABLE
import { readFile, writeFile } from "node:fs/promises";
import { Som } from "flarescope/core";
import { readTable } from "flarescope/io";
import { mapFigure } from "flarescope/plot";

const [name] = process.argv.slice(2);
const table = await readTable(await readFile(name), { name });
const som = await Som.train(table, { lattice: "hexagonal" });
const { outliers } = await som.project(table);

const strangest = outliers.reduce(
  (best, score, row) => (outliers[best] >= score || Number.isNaN(score) ? best : row),
  0,
);
console.log(`${table.rowCount} rows on ${som.grid.unitCount} units. The strangest is row ${strangest + 1}.`);
await writeFile("u-matrix.svg", mapFigure(som.grid, som.uMatrix(), { title: "U-matrix" }));
await writeFile("map.json", JSON.stringify(som));
