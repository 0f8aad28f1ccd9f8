import { type CurveFit, type CurveOptions, curveFigure } from "@flarescope/plot";
import { useSignal } from "@preact/signals";
import { useMemo, useRef, useState } from "preact/hooks";
import { sharedEngine } from "../engine/client.ts";
import type { DrawnFit } from "../engine/fit-curve.ts";
import type { Review } from "../state/review.ts";
import { binWidths, clearestWidth } from "./bin-widths.ts";
import { Check, Menu } from "./controls.tsx";
import { CurvePlot, type TimeRange } from "./curve-plot.tsx";
import { figureExports } from "./figure.tsx";
import { formatSeconds } from "./format.ts";
import { useKeys } from "./keys.ts";
import { useAsync } from "./use-async.ts";

/** Interpolates, and is fastest when asked in order of time. */
function asCurveFit({ name, seconds, rates }: DrawnFit): CurveFit {
  let next = 1;
  function rateAt(time: number): number {
    if (seconds[next - 1] > time) next = 1;
    while (next < seconds.length - 1 && seconds[next] < time) next++;
    const share = (time - seconds[next - 1]) / (seconds[next] - seconds[next - 1]) || 0;
    return rates[next - 1] + share * (rates[next] - rates[next - 1]);
  }
  return { name, rateAt };
}

async function prepare(review: Review, row: number, chosenStep: number | undefined) {
  const { curve, eruptions, coarsened } = await review.curve(row);
  const number = (name: string) => review.table.numbers(name)[row];
  const widths = binWidths(curve);
  const step = chosenStep ?? clearestWidth(curve, widths, number("counts"), number("fwhm_s"));
  const bestFit = review.table.text("best_fit")[row];
  const model = eruptions && bestFit !== "eclipse" ? eruptions : bestFit;
  const [binned, fit] = await Promise.all([
    step === 0 ? curve : sharedEngine.run("rebin", { curve, seconds: widths[step] }),
    model && model !== "constant" ? sharedEngine.run("fit", { curve, model }) : undefined,
  ]);
  return { row, curve: binned, widths, step, fit, coarsened };
}

/** A row's curve, with the controls to zoom and rebin it. Those two start afresh with each row. */
export function CurveViewer({ review, row }: { review: Review; row: number }) {
  const controls = useRef<HTMLDivElement>(null);
  const [view, setView] = useState<{ row: number; step?: number; timeRange?: TimeRange }>({ row });
  const own = view.row === row ? view : { row };
  const [showFit, showBackground, showBands] = [useSignal(true), useSignal(true), useSignal(false)];
  const { value, failure } = useAsync(() => prepare(review, row, own.step), [review, row, own.step]);
  const { curve, widths = [], step = 0, fit } = value ?? {};
  const timeRange = value?.row === view.row ? view.timeRange : undefined;

  const options = useMemo((): CurveOptions => {
    const drawn = showFit.value ? fit : undefined;
    const [background, bands] = [showBackground.value, showBands.value];
    return {
      timeRange,
      background,
      bands,
      fits: drawn && [asCurveFit(drawn)],
      eruptions: drawn?.eruptions,
      maximumPoints: 2000,
    };
  }, [fit, timeRange, showFit.value, showBackground.value, showBands.value]);

  const rebin = (to: number) => value?.row === row && to in widths && setView({ ...own, step: to });
  useKeys(controls, { "+": () => rebin(step + 1), "=": () => rebin(step + 1), "-": () => rebin(step - 1) });
  const name = review.nameOf(row);

  return (
    <>
      <div class="bar" ref={controls}>
        <label>
          Bins
          <select value={step} onChange={(event) => rebin(Number(event.currentTarget.value))}>
            {widths.map((seconds, index) => (
              <option key={seconds} value={index}>
                {formatSeconds(seconds)}
              </option>
            ))}
          </select>
        </label>
        {fit && <Check name="Fit" state={showFit} />}
        {curve?.background?.some(Boolean) && <Check name="Background" state={showBackground} />}
        {curve?.bands && <Check name="Bands" state={showBands} />}
        {timeRange ? (
          <button type="button" class="link" onClick={() => setView({ ...own, timeRange: undefined })}>
            Zoom out
          </button>
        ) : (
          <span class="faint hint">Drag to zoom</span>
        )}
        {value?.coarsened && (
          <span class="faint">
            Finer bins: <code>flarescope view</code>
          </span>
        )}
        <span class="end" />
        {curve && (
          <Menu
            name="Save curve"
            actions={figureExports(name, (look) => curveFigure(curve, { ...options, ...look, title: name }))}
          />
        )}
      </div>
      <CurvePlot
        curve={curve}
        options={options}
        absence={failure}
        waiting={value !== undefined && value.row !== row}
        onZoom={(range) => setView({ ...own, timeRange: range })}
      />
    </>
  );
}
