import { Random } from "@flarescope/core";
import {
  type SeenPulse,
  type SimulatedCurve,
  type SkyClass,
  type SkySettings,
  simulateSky,
} from "@flarescope/lightcurve";

/** Stares like XMM-Newton's, in 500 s bins with the background subtracted. */
const OBSERVATION = {
  durationSeconds: [10_000, 130_000],
  binSeconds: 500,
  backgroundRate: [0.001, 0.02],
  monitoringShare: 0,
  subtractedShare: 1,
  backgroundFlareShare: 0,
  ditherShare: 0,
  otherUnitShare: 0,
  noErrorsShare: 0,
} as const;

const STEADY: SkySettings = { source: "constant", observation: { ...OBSERVATION, rate: [0.002, 0.5] } };
/** The paper's variable detections are about ten times as significant as the rest. */
const BRIGHT: SkySettings = {
  observation: { ...OBSERVATION, rate: [0.01, 3] },
  quiescence: { rms: 0 },
  flare: { fwhmSeconds: [500, 15_000], decayOverRise: [3, 15], repeatShare: 0, burstShare: 0 },
  dip: { widthSeconds: [1000, 30_000], repeatShare: 0 },
};
/** The share of the archive that each kind of variable source takes. */
const VARIABLE_SHARES = { stochastic: 0.0145, flare: 0.0052, dip: 0.003 } as const;
const EVENT_SIGMA = [5, 50] as const;

/** An event wider than this share of its observation is a trend. */
const WIDEST_EVENT = 1 / 3;

function qualifies({ source, class: shown, pulses, parameters }: SimulatedCurve): boolean {
  const isEvent = ({ sigma, fwhmSeconds }: SeenPulse) =>
    sigma >= EVENT_SIGMA[0] && sigma <= EVENT_SIGMA[1] && fwhmSeconds <= WIDEST_EVENT * parameters.durationSeconds;
  return shown === source && pulses.every(isEvent);
}

/** Detection number `index` of an archive like that of Kovačević et al. (2022): about 2% of it is variable. */
export function simulateDetection(seed: number, index: number): SimulatedCurve {
  const random = new Random(seed).fork("archive").fork(index);
  let left = random.uniform();
  for (const [source, share] of Object.entries(VARIABLE_SHARES)) {
    left -= share;
    if (left >= 0) continue;
    for (let attempt = 0; ; attempt++) {
      const simulated = simulateSky(random.key, attempt, { ...BRIGHT, source: source as SkyClass });
      if (qualifies(simulated)) return simulated;
    }
  }
  return simulateSky(random.key, 0, STEADY);
}
