import { type CurveReading, describeReading } from "@flarescope/io";
import { type Eruptions, type Estimate, FEATURE_SETS, type NoiseKind, type Variability } from "@flarescope/lightcurve";
import { type Assessment, describeEvidence, FLAGS, parseFlags } from "@flarescope/survey";

const NOISE: Record<NoiseKind, string> = {
  counts: "Poisson, from the counts",
  inferred: "Poisson, with counts inferred from the errors",
  errors: "Gaussian, from the errors",
  scatter: "estimated from successive differences",
};
/** Dither or a pulsar can give hundreds. */
const MOST_ERUPTIONS_SHOWN = 30;

function show(value: number, digits = 4): string {
  if (!Number.isFinite(value)) return "-";
  const rounded = Number(value.toPrecision(digits));
  return rounded !== 0 && (Math.abs(rounded) < 1e-3 || Math.abs(rounded) >= 1e9)
    ? rounded.toExponential()
    : `${rounded}`;
}

/** To the second digit of the error, with any power of ten shared: "(6.1 ± 1.5)e-11". */
function showEstimate({ value, error }: Estimate, zero = 0): string {
  if (!(error > 0 && Number.isFinite(error))) return show(value - zero);
  const size = Math.floor(Math.log10(Math.max(Math.abs(value - zero), error)));
  const power = size < -3 || size > 8 ? size : 0;
  const decimals = Math.min(12, Math.max(0, 1 - Math.floor(Math.log10(error)) + power));
  const pair = [value - zero, error].map((part) => (part / 10 ** power).toFixed(decimals)).join(" ± ");
  return power === 0 ? pair : `(${pair})e${power}`;
}

function section(title: string, rows: readonly (readonly string[])[]): string {
  if (rows.length === 0) return "";
  const widthOf = (column: number) =>
    Math.max(...rows.map((row) => (column < row.length - 1 ? row[column].length : 0)));
  const lines = rows.map((row) => `  ${row.map((cell, column) => cell.padEnd(widthOf(column))).join("  ")}`.trimEnd());
  return `${title}\n${lines.join("\n")}\n`;
}

function classRows({ summary, probabilities }: Assessment): string[][] {
  const likely = Object.entries(probabilities).filter(([, chance]) => chance >= 0.005);
  return [
    ["class", summary.class],
    [
      "probabilities",
      likely
        .sort(([, a], [, b]) => b - a)
        .map(([name, chance]) => `${name} ${chance.toFixed(2)}`)
        .join(", "),
    ],
    ["score", `${show(summary.score, 3)} (log-odds of a QPE)`],
    ...describeEvidence(summary).map((sentence, index) => [index === 0 ? "evidence" : "", sentence]),
    ...parseFlags(summary.flags).map((flag) => [FLAGS[flag].veto ? "veto" : "note", `${flag}: ${FLAGS[flag].summary}`]),
  ];
}

function eruptionRows({ eruptions }: Eruptions, zero: number): string[][] {
  const rows = eruptions
    .slice(0, MOST_ERUPTIONS_SHOWN)
    .map((one) => [
      showEstimate(one.peakSeconds, zero),
      ...[one.widthSeconds, one.height, one.amplitude].map((estimate) => showEstimate(estimate)),
      one.sigma.toFixed(1),
      one.whole ? one.shape : "cut short",
    ]);
  if (eruptions.length > rows.length) rows.push([`and ${eruptions.length - rows.length} more: see --json`]);
  return rows.length > 0 ? [["peak (s)", "FWHM (s)", "height", "amplitude", "sigma", "shape"], ...rows] : [];
}

function bandRows({ bands }: Eruptions): string[][] {
  const rows = bands.map((band) => [
    band.name,
    `${band.detected}`,
    ...[band.amplitude, band.widthSeconds, band.delaySeconds].map((estimate) => showEstimate(estimate)),
  ]);
  return rows.length > 0 ? [["band", "seen", "amplitude", "FWHM (s)", "delay (s)"], ...rows] : [];
}

function fitRows({ fits, bestFit, period }: Variability, zero: number): string[][] {
  const rows = fits.map((fit) => [
    `${fit.model}${fit === bestFit ? " (best)" : ""}`,
    fit.gain.toFixed(1),
    Object.entries(fit.parameters)
      .map(([name, estimate]) => `${name} ${showEstimate(estimate, /onset|gress/.test(name) ? zero : 0)}`)
      .join(", "),
  ]);
  if (period) rows.push(["sinusoid", period.power.toFixed(1), `periodSeconds ${show(period.periodSeconds, 3)}`]);
  return [["model", "gain", "parameters"], ...rows];
}

/** Each set in two columns of names and values. */
function featureSections(features: Readonly<Record<string, number>>): string[] {
  return FEATURE_SETS.map((set) => {
    const cells = set.features.map(({ name }) => [name, show(features[name])]);
    const half = Math.ceil(cells.length / 2);
    const rows = cells.slice(0, half).map((left, index) => [...left, "", ...(cells[half + index] ?? [])]);
    return section(`Features: ${set.name}`, rows);
  });
}

export interface Inspection {
  readonly file: string;
  readonly id: string;
  readonly found: CurveReading;
  readonly noise: NoiseKind;
  readonly assessment: Assessment;
  readonly features: Readonly<Record<string, number>>;
}

export function inspectionText({ file, id, found, noise, assessment, features }: Inspection): string {
  const { eruptions, variability } = assessment;
  const zero = found.curve.time[0];
  return [
    section(file, [["id", id], ...describeReading(found.reading), ["noise", NOISE[noise]]]),
    section("Verdict", classRows(assessment)),
    section("Eruptions (times from the first bin)", eruptionRows(eruptions, zero)),
    section("Eruptions by band", bandRows(eruptions)),
    section("Fits (times from the first bin; trends about the middle)", fitRows(variability, zero)),
    ...featureSections(features),
  ]
    .filter(Boolean)
    .join("\n");
}
