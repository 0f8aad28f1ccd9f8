export { archiveMembers, isArchiveName, isDataName, type Member, startsArchive } from "./bytes/archive.ts";
export type { FileContent } from "./bytes/open.ts";
export { type CurveOptions, TIME_UNITS, type TimeUnit } from "./curves/options.ts";
export { writeCurve } from "./curves/write.ts";
export { LIMITS } from "./limits.ts";
export { formatOfName, TABLE_FORMATS, type TableFormat } from "./tables/formats.ts";
export { readTable, type TableOptions } from "./tables/read.ts";
export { writeTable } from "./tables/write.ts";
export { type CsvOptions, writeCsv } from "./text/write.ts";
