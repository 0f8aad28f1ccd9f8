import { Random, type Table } from "@flarescope/core";
import type { LightCurve } from "@flarescope/lightcurve";
import { failsSumFlag } from "../webbe2023/preset.ts";
import type { Judge } from "./assess-curve.ts";
import type { Catalogue } from "./catalogue.ts";
import { crossMatch } from "./cross-match.ts";
import { falseAlarmProbability } from "./false-alarm.ts";
import { type Flag, formatFlags, isVetoed, parseFlags } from "./flags.ts";
import { rankRows, TIER, tierOf } from "./ranking.ts";
import { compareField, type FieldMember, SUSPECT_SIGMA, toFieldMember, WITNESS_SIGMA } from "./shared-variability.ts";

/** How many of the best QPEs and lone eruptions get a false-alarm probability. Each costs as much as 200 curves. */
const falseAlarmRows = (rowCount: number) => Math.max(10, Math.ceil(rowCount / 5000));

export interface ReviewOptions {
  loadCurve(row: number): LightCurve | Promise<LightCurve>;
  /** What scored the curves. The `webbe2023` search gives no false alarms, and also cuts on a matched SUM_FLAG. */
  model: Judge;
  seed: number;
  /** From `prepareMatch`. */
  match?: Catalogue;
  signal?: AbortSignal;
}

export interface Review {
  /** The rows as they came, with `flags` brought up to date, and `vetoed`, `false_alarm` and any match added. */
  table: Table;
  /** The rows, best first. */
  order: Int32Array;
}

/** The variable rows of each observation that has something to compare, most variable first. */
function fieldsOf(table: Table): number[][] {
  const [ids, missions, observations] = [table.text("id"), table.text("mission"), table.text("obs_id")];
  const sigma = table.numbers("variability_sigma");
  const fields = new Map<string, number[]>();
  for (let row = 0; row < table.rowCount; row++) {
    if (!observations[row] || !(sigma[row] >= WITNESS_SIGMA)) continue;
    const key = `${missions[row]}\n${observations[row]}`;
    if (!fields.get(key)?.push(row)) fields.set(key, [row]);
  }
  return [...fields.values()]
    .map((rows) => rows.sort((a, b) => sigma[b] - sigma[a] || (ids[a] < ids[b] ? -1 : 1)))
    .filter((rows) => rows.length > 1 && sigma[rows[0]] >= SUSPECT_SIGMA);
}

/**
 * What only the whole run can tell: variability shared within an observation, catalogue matches, the order, and false
 * alarm probabilities at the top. `summaries` has an `id` and the columns of `Summary`; its order changes nothing.
 */
export async function reviewRun(summaries: Table, options: ReviewOptions): Promise<Review> {
  const { loadCurve, model, seed, match, signal } = options;
  const flags = [...summaries.text("flags")];
  const addFlags = (row: number, added: Flag[]) => {
    if (added.length > 0) flags[row] = formatFlags([...parseFlags(flags[row]), ...added]);
  };

  const sigma = summaries.numbers("variability_sigma");
  for (const rows of fieldsOf(summaries)) {
    signal?.throwIfAborted();
    const members: FieldMember[] = [];
    for (const row of rows) members.push(toFieldMember(await loadCurve(row), sigma[row]));
    for (const [index, found] of compareField(members).entries()) addFlags(rows[index], found);
  }

  const vetoed = new Float64Array(summaries.rowCount);
  const falseAlarm = new Float64Array(summaries.rowCount).fill(Number.NaN);
  let table = summaries.with([
    { name: "false_alarm", values: falseAlarm },
    { name: "vetoed", values: vetoed },
    { name: "flags", values: flags },
  ]);
  if (match) {
    const matched = crossMatch(table, match);
    const separations = matched[0].values as Float64Array;
    for (const [row, arcsec] of separations.entries()) if (arcsec >= 0) addFlags(row, ["catalogue_match"]);
    table = table.with(matched);
  }
  const sumFlags = typeof model === "function" && table.find("sum_flag") ? table.numbers("sum_flag") : undefined;
  const classes = table.text("class");
  const tiers = new Uint8Array(table.rowCount).map((_, row) => {
    if (sumFlags && failsSumFlag(sumFlags[row])) addFlags(row, ["screened_out"]);
    const named = parseFlags(flags[row]);
    vetoed[row] = Number(isVetoed(named));
    return tierOf(classes[row], named);
  });

  const ids = table.text("id");
  const order = rankRows(tiers, table.numbers("score"), ids);
  const random = new Random(seed).fork("false alarm");
  for (const row of order.subarray(0, falseAlarmRows(order.length))) {
    signal?.throwIfAborted();
    if (tiers[row] > TIER.loneEruption || typeof model === "function") break;
    falseAlarm[row] = falseAlarmProbability(await loadCurve(row), model, random.fork(ids[row]));
  }
  return { table, order };
}
