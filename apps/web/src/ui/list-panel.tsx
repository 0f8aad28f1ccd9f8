import { isNumeric, type Table } from "@flarescope/core";
import type { ComponentChildren } from "preact";
import { useRef } from "preact/hooks";
import { sharedEngine, sharedFullEngine } from "../engine/client.ts";
import type { TableFormat } from "../engine/files.ts";
import type { Listing } from "../state/listing.ts";
import { download } from "./download.ts";
import { counted, formatCell, formatCount } from "./format.ts";
import { useKeys } from "./keys.ts";
import { RowTable, type TableColumn } from "./row-table.tsx";

const PIXELS_PER_LETTER = 7;

/** A column of a table, shown as it is. */
export function plainColumn(table: Table, name: string): TableColumn {
  const { values, unit } = table.column(name);
  const numeric = isNumeric(values);
  return {
    heading: name,
    hint: unit && `${name} (${unit})`,
    sortBy: name,
    numeric,
    largestFirst: numeric,
    width: Math.max(numeric ? 96 : 170, Math.min(name.length, 24) * PIXELS_PER_LETTER + 24),
    grow: 1,
    cell: (row) => (numeric ? formatCell(values[row]) : <span title={values[row]}>{values[row]}</span>),
  };
}

const TABLE_FORMATS = ["CSV", "FITS", "VOTable", "ECSV", "Parquet"];

export async function saveTable(stem: string, { columns }: Table, format: TableFormat): Promise<void> {
  const bytes = await (format === "csv"
    ? sharedEngine.run("writeCsv", columns)
    : (await sharedFullEngine()).run("writeTable", { columns, format }));
  download(`${stem}.${format === "votable" ? "vot" : format}`, bytes as BlobPart);
}

/** Menu entries that save the rows on show. */
export function tableExports(selection: () => Table) {
  const save = (name: string) => () => saveTable("selection", selection(), name.toLowerCase() as TableFormat);
  return Object.fromEntries(TABLE_FORMATS.map((name) => [`Listed rows as ${name}`, save(name)]));
}

interface Props {
  listing: Listing;
  columns: readonly TableColumn[];
  /** What a row is. */
  noun: string;
  /** Filters beside the search box. */
  children?: ComponentChildren;
  actions: ComponentChildren;
}

export function ListPanel({ listing, columns, noun, children, actions }: Props) {
  const shown = listing.rows.value.length;
  const total = listing.table.rowCount;
  const cells = listing.chosenUnits.value.size;
  const { problem } = listing.query.value;
  const search = useRef<HTMLInputElement>(null);
  useKeys(search, { "/": () => search.current?.select() });
  return (
    <section class="panel list" aria-label="Table">
      <div class="bar">
        <input
          type="search"
          ref={search}
          aria-label="Search"
          placeholder={noun === "curve" ? "Search, or score>3 class=flare" : "Search, or column>3"}
          value={listing.search}
          onInput={(event) => listing.refine(listing.search, event.currentTarget.value)}
          onKeyDown={({ key, currentTarget }) => {
            if (key === "Enter" || key === "ArrowDown")
              currentTarget.closest("section")?.querySelector("table")?.focus();
          }}
        />
        {children}
        {cells > 0 && (
          <button type="button" class="button" aria-pressed="true" onClick={() => listing.chooseUnits(new Set())}>
            {counted(cells, "cell")} ✕
          </button>
        )}
        {problem && shown === 0 && <span class="alarm">{problem}</span>}
        <output class="end faint">
          {shown < total && `${formatCount(shown)} of `}
          {counted(total, noun)}
        </output>
        {actions}
      </div>
      <RowTable listing={listing} columns={columns} />
    </section>
  );
}
