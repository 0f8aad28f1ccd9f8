import { Random } from "@flarescope/core";
import { simulateHeap } from "@flarescope/wasm/simulate";
import type { LightCurve } from "../light-curve.ts";
import { addBackgroundFlares, addDropouts, applyDither, applySnapshotGains } from "./artefacts.ts";
import { classShown, countEruptions } from "./label.ts";
import { logNormal, redNoise } from "./noise.ts";
import { drawDetector, observe } from "./observe.ts";
import { draw, SKY_CLASSES, type SkyClass, type SkyPriors, type SkySettings } from "./priors.ts";
import { skyPriors } from "./settings.ts";
import { type SeenPulse, Signal } from "./signal.ts";
import { addDips, addEruptions, addFlares, addPulsation, type SourceTruth } from "./sources.ts";
import { type Bins, drawCampaign, drawStare } from "./window.ts";

export interface SimulatedCurve {
  readonly curve: LightCurve;
  /** What the source is. */
  readonly source: SkyClass;
  /** What the curve shows: a faint source is `constant`, and a QPE source caught in one eruption is a `flare`. */
  readonly class: SkyClass;
  /** How many eruptions or flares stand out of the noise. */
  readonly eruptions: number;
  /** What was drawn, under the names of the priors. */
  readonly parameters: Readonly<Record<string, number>>;
  /** Every eruption, flare or dip, seen or not. */
  readonly pulses: readonly SeenPulse[];
}

const SOURCES = { qpe: addEruptions, flare: addFlares, dip: addDips, periodic: addPulsation };
const NO_SIGNAL: SourceTruth = { parameters: {}, pulses: [] };
const RED_NOISE_POINTS = 512;
/** Quiescent noise is held to this share of the signal, so that the signal is what a person would see. */
const NOISE_OVER_SIGNAL = 0.2;

function drawSource(random: Random, mix: SkyPriors["mix"]): SkyClass {
  const kinds = SKY_CLASSES.filter((kind) => mix[kind] > 0);
  let left = random.uniform() * kinds.reduce((total, kind) => total + mix[kind], 0);
  for (const kind of kinds) {
    left -= mix[kind];
    if (left < 0) return kind;
  }
  return kinds[kinds.length - 1];
}

function drawArtefact(random: Random, { ditherShare, backgroundShare }: SkyPriors["artefact"], monitored: boolean) {
  const choice = random.uniform();
  if (choice < ditherShare) return monitored ? "gains" : "dither";
  return choice < ditherShare + backgroundShare ? "background" : "dropouts";
}

function drawQuiescence(random: Random, bins: Bins, span: number, prior: SkyPriors["quiescence"], mostRms: number) {
  const drawn = draw(random, prior.rms);
  const rms = typeof prior.rms === "number" ? drawn : Math.min(drawn, mostRms);
  const slope = draw(random, prior.slope);
  const bendSeconds = span * random.logUniform(0.05, 20);
  if (rms === 0) return { rms, slope, brightness: new Float64Array(bins.time.length).fill(1) };
  const noise = redNoise(random.fork("noise"), bins, { slope, bendSeconds, resolution: RED_NOISE_POINTS });
  return { rms, slope, brightness: logNormal(noise, rms) };
}

/** Curve number `index` of the simulated sky `seed`: a source, an observation of it, and the truth about both. */
export function simulateSky(seed: number, index: number, settings: SkySettings = {}): SimulatedCurve {
  const priors = skyPriors(settings);
  const random = new Random(seed).fork(index);
  const [choices, window, shape, quiet, faults, photons] = [0, 1, 2, 3, 4, 5].map((part) => random.fork(part));
  const drawn = drawSource(choices, priors.mix);
  const source = settings.source ?? drawn;
  const monitored = window.chance(priors.observation.monitoringShare);
  const artefact = source === "artefact" ? drawArtefact(faults, priors.artefact, monitored) : undefined;
  const bins = (monitored ? drawCampaign : drawStare)(window, priors.observation);
  const detector = drawDetector(choices, priors.observation, artefact === "background");
  const { rate, backgroundRate } = detector;
  const heap = simulateHeap();
  return heap.scope(() => {
    const signal = new Signal(bins, rate, backgroundRate);
    const truth = source in SOURCES ? SOURCES[source as keyof typeof SOURCES](shape, signal, priors) : NO_SIGNAL;
    if (artefact === "dropouts") addDropouts(faults, signal);

    const strength = truth.parameters.amplitude ?? truth.parameters.depth ?? 1;
    const mostRms = source === "stochastic" ? Number.POSITIVE_INFINITY : NOISE_OVER_SIGNAL * strength;
    const noisePrior = source === "stochastic" ? priors.stochastic : priors.quiescence;
    const prior = source === "constant" ? { ...noisePrior, rms: 0 } : noisePrior;
    const { rms, slope, ...quiescence } = drawQuiescence(quiet, bins, signal.spanSeconds, prior, mostRms);
    const brightness = heap.put(quiescence.brightness);
    const noiseDeviance = signal.deviance(brightness);
    heap.kernels.modulate(brightness, signal.values, signal.count);
    const sourceDeviance = signal.deviance(brightness);

    const dithered = artefact === "dither" || faults.chance(priors.observation.ditherShare);
    const depth = artefact === "dither" ? Math.min(1, faults.uniform(0.2, 1.6)) : faults.uniform(0.03, 0.4);
    if (dithered) applyDither(faults, signal, brightness, depth);
    const gainScatter = artefact === "gains" ? faults.logUniform(0.05, 0.5) : faults.logUniform(0.002, 0.08);
    if (monitored) applySnapshotGains(faults, bins, brightness, gainScatter);
    const flaring = new Signal(bins, backgroundRate * Math.abs(detector.mismatch - 1), rate + backgroundRate);
    if (detector.backgroundFlares) addBackgroundFlares(faults, flaring);
    let faultDeviance = dithered || monitored ? signal.deviance(brightness) - sourceDeviance : 0;
    if (artefact === "background") faultDeviance += flaring.deviance(flaring.values);

    const deviances = { noise: noiseDeviance, signal: sourceDeviance - noiseDeviance, fault: faultDeviance };
    const durationSeconds = signal.spanSeconds;
    return {
      curve: observe(photons, bins, detector, brightness, flaring.values),
      source,
      class: classShown(source, truth.pulses, deviances),
      eruptions: countEruptions(truth.pulses),
      parameters: {
        durationSeconds,
        binSeconds: signal.binSeconds,
        rate,
        backgroundRate,
        rms,
        slope,
        ...truth.parameters,
      },
      pulses: truth.pulses,
    };
  });
}
