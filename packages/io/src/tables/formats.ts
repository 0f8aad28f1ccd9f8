/** The formats that tables are written in, each with the endings of its files. */
export const TABLE_FORMATS = {
  csv: ["csv", "txt"],
  tsv: ["tsv", "tab"],
  fits: ["fits", "fit", "fts"],
  votable: ["vot", "xml", "votable"],
  ecsv: ["ecsv"],
  parquet: ["parquet", "pq"],
} as const;

export type TableFormat = keyof typeof TABLE_FORMATS;

/** The format that a file's name asks for, if any. */
export function formatOfName(name: string): TableFormat | undefined {
  const ending = name.slice(name.lastIndexOf(".") + 1).toLowerCase();
  return (Object.keys(TABLE_FORMATS) as TableFormat[]).find((format) =>
    TABLE_FORMATS[format].some((own) => own === ending),
  );
}
