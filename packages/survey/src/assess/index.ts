export { FLAGS, type Flag, type FlagRecord, formatFlags, isVetoed, parseFlags } from "./flags.ts";
export { SUMMARY_COLUMNS, type Summary } from "./summary.ts";
