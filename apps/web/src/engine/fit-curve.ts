import { type Eruptions, evaluateEruptions, evaluateFit, fitModels, type LightCurve } from "@flarescope/lightcurve";

/** A model over a curve, sampled finely enough to draw at any zoom. */
export interface DrawnFit {
  readonly name: string;
  /** In order. */
  readonly seconds: Float64Array;
  readonly rates: Float64Array;
  readonly eruptions: readonly { peakSeconds: number; widthSeconds: number }[];
}

const EVEN_SAMPLES = 4000;
const SAMPLES_AN_ERUPTION = 60;
const WIDTHS_SAMPLED = 5;

const spread = (from: number, to: number, count: number) =>
  Array.from({ length: count }, (_, index) => from + ((to - from) * index) / (count - 1));

/** `model` is the eruptions that the scan found, or the name of a simple model to fit. */
export function fitCurve(curve: LightCurve, model: Eruptions | string): DrawnFit | undefined {
  const { time, width } = curve;
  const even = spread(time[0] - width[0], time[time.length - 1] + width[time.length - 1], EVEN_SAMPLES);
  if (typeof model === "string") {
    const fit = fitModels(curve).fits.find((other) => other.model === model);
    return (
      fit && { name: `Fit: ${model}`, seconds: Float64Array.from(even), rates: evaluateFit(fit, even), eruptions: [] }
    );
  }
  const eruptions = model.eruptions.map((one) => ({
    peakSeconds: one.peakSeconds.value,
    widthSeconds: one.widthSeconds.value,
  }));
  const close = eruptions.flatMap(({ peakSeconds, widthSeconds }) =>
    spread(-WIDTHS_SAMPLED / 2, WIDTHS_SAMPLED / 2, SAMPLES_AN_ERUPTION).map(
      (step) => peakSeconds + step * widthSeconds,
    ),
  );
  const seconds = Float64Array.from([...even, ...close]).sort();
  return { name: "Fit", seconds, rates: evaluateEruptions(model, seconds), eruptions };
}
