import type { Som, Table } from "@flarescope/core";
import type { CurveOptions } from "@flarescope/io";
import type { Catalogue } from "../assess/index.ts";
import type { Model } from "../models/index.ts";
import type { Storage } from "./storage.ts";

export interface ScanProgress {
  /** `measure` counts files; the others count steps of their own. */
  readonly stage: "measure" | "review" | "map" | "write";
  readonly done: number;
  /** It grows while inputs of unknown number arrive. */
  readonly total: number;
}

export interface StageOptions {
  /** Default: the processors available. The result does not depend on it. */
  readonly threads?: number;
  readonly signal?: AbortSignal;
  readonly onProgress?: (progress: ScanProgress) => void;
  /** Hears what was reused from, or set aside in, the storage. */
  readonly onNotice?: (message: string) => void;
}

/** How each curve is measured. A change to any of these measures every file again. */
export interface MethodOptions {
  /** How to read each file, such as `{ band: "0.2-2" }`. Default: as `readCurves` does. */
  readonly reading?: CurveOptions;
  /** A bundled model's name, or what `loadModel` gives. Default: "sky". */
  readonly model?: string | Model;
  /** Classifies with the screening and three networks of Webbe & Young (2023), in place of `model`. Default: none. */
  readonly preset?: "webbe2023";
}

/** How the measured curves are ranked and mapped. A change to these measures nothing again. */
export interface FinishOptions extends StageOptions {
  /** Default: 1. */
  readonly seed?: number;
  /** A frozen map, such as another run's. Default: one trained on these curves, or the bundled one if they are few. */
  readonly map?: Som;
  /** A catalogue to cross-match by position; `prepareMatch` sets another radius than 5 arcseconds. Default: none. */
  readonly match?: Table | Catalogue;
  /** Added to the settings in run.json, such as the paths that were scanned. Default: none. */
  readonly notes?: Readonly<Record<string, unknown>>;
}

export interface ScanOptions extends MethodOptions, FinishOptions {
  /** Where the run is kept, and where an earlier one is resumed from. Default: a new `MemoryStorage`. */
  readonly storage?: Storage;
}
