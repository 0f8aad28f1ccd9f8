export { type Catalogue, DEFAULT_MATCH_RADIUS_ARCSEC, type MatchOptions, prepareMatch } from "./catalogue.ts";
export { FLAGS, type Flag, type FlagRecord, formatFlags, isVetoed, parseFlags } from "./flags.ts";
export { SUMMARY_COLUMNS, type Summary } from "./summary.ts";
