import { type Column, FlarescopeError, Table } from "@flarescope/core";
import { readTable, writeTable } from "@flarescope/io";
import type { NamedFile } from "../data/dropped-files.ts";
import type { ImportedLabels } from "../labels/import-labels.ts";

export type TableFormat = Parameters<typeof writeTable>[1];

const tableIn = async ({ name, blob }: NamedFile) => readTable(new Uint8Array(await blob.arrayBuffer()), { name });

export const fileTasks = {
  readTable: async (file: NamedFile) => (await tableIn(file)).columns,

  writeTable: ({ columns, format }: { columns: readonly Column[]; format: TableFormat }) =>
    writeTable(new Table(columns), format),

  async readLabelTable(file: NamedFile): Promise<ImportedLabels> {
    const table = await tableIn(file);
    const column = table.find("my_label") ?? table.find("label");
    if (!column || !table.find("id")) {
      throw new FlarescopeError(
        "invalid-data",
        `${file.name} needs the columns id and label (found ${table.names.join(", ")}).`,
      );
    }
    const labels = table.text(column.name);
    return { labels: table.text("id").map((id, row) => ({ id: id.trim(), label: labels[row].trim().toLowerCase() })) };
  },
};
