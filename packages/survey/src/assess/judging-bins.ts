import { type Noise, rebinNoise } from "@flarescope/lightcurve";

const USUAL_SECONDS = 500;
const FEWEST_BINS = 20;

/** A curve on the bins where vetoes weigh its variability: 500 s, or finer for a short curve. */
export function onJudgingBins(noise: Noise): Noise {
  const { time, width } = noise;
  return rebinNoise(noise, Math.min(USUAL_SECONDS, (time[time.length - 1] - time[0] + width[0]) / FEWEST_BINS));
}
