import { SKY_CLASSES } from "@flarescope/lightcurve";

/** The labels on the keys 1 to 8: the classes of a scan, and one for what fits none of them. */
export const KINDS: readonly string[] = [...SKY_CLASSES, "unusual"];
