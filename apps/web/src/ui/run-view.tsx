import { computed } from "@preact/signals";
import { useMemo, useRef } from "preact/hooks";
import { summariseCells } from "../data/cells.ts";
import type { Review } from "../state/review.ts";
import { Check, Menu } from "./controls.tsx";
import { CurvePanel } from "./curve-panel.tsx";
import { formatCount } from "./format.ts";
import { reviewKeys, useKeys } from "./keys.ts";
import { LabelPanel } from "./label-panel.tsx";
import { runLayers } from "./layers.ts";
import { ListPanel, tableExports } from "./list-panel.tsx";
import { MapPanel } from "./map-panel.tsx";
import { runColumns } from "./run-columns.tsx";

/** The map shows the curves that pass the filters. Unfiltered, that is the whole run, even in a report of part of it. */
function layersOf({ table, listing, source: { overview } }: Review) {
  const filtered = computed(() =>
    listing.matching.value.length < table.rowCount ? listing.matching.value : undefined,
  );
  const cells = computed(() =>
    filtered.value
      ? summariseCells(table, overview.units, filtered.value, overview.map.uMatrix.length)
      : overview.cells,
  );
  return runLayers(overview.map, () => cells.value);
}

function Banners({ review }: { review: Review }) {
  const { curveCount } = review.source.overview;
  const failure = review.book.failure.value;
  return (
    <>
      {review.table.rowCount < curveCount && (
        <p class="banner">
          This report holds {formatCount(review.table.rowCount)} of the run's {formatCount(curveCount)} curves: the top
          candidates and samples from each cell. For all of them, run <code>flarescope view</code> on its folder.
        </p>
      )}
      {failure && (
        <p class="banner failure" role="alert">
          Labels are not being saved: {failure}. Export them from the Labels menu to be safe.
        </p>
      )}
    </>
  );
}

function BlobList({ review: { listing, source } }: { review: Review }) {
  const { blobs } = source.overview.map;
  const chosen = listing.chosenUnits.value;
  if (blobs.length === 0) return null;
  return (
    <section class="panel after-list blobs" aria-label="Blobs">
      <h3>Blobs of variable curves</h3>
      <ul>
        {blobs.map(({ number, units, description }) => {
          const pressed = chosen.size === units.length && units.every((unit) => chosen.has(unit));
          return (
            <li key={number}>
              <button
                type="button"
                aria-pressed={pressed}
                onClick={() => listing.chooseUnits(new Set(pressed ? [] : units))}
              >
                <kbd>{number}</kbd> {description}
              </button>
            </li>
          );
        })}
      </ul>
    </section>
  );
}

export function RunView({ review }: { review: Review }) {
  const { listing, source } = review;
  const root = useRef<HTMLDivElement>(null);
  const layers = useMemo(() => layersOf(review), [review]);
  const columns = useMemo(() => runColumns(review), [review]);
  useKeys(root, reviewKeys(review));
  return (
    <>
      <Banners review={review} />
      <div class="workspace" ref={root}>
        <div class="column">
          <MapPanel map={source.overview.map} layers={layers} listing={listing} noun="curve" mapFile={source.mapFile} />
          <LabelPanel review={review} />
          <BlobList review={review} />
        </div>
        <div class="column">
          <CurvePanel review={review} />
          <ListPanel
            listing={listing}
            columns={columns}
            noun="curve"
            actions={<Menu name="Save table" actions={tableExports(() => review.selection())} />}
          >
            <Check
              name="Hide vetoed"
              state={review.hideVetoed}
              onChange={(on) => listing.refine(review.hideVetoed, on)}
            />
            <Check
              name="Hide labelled"
              state={review.hideLabelled}
              onChange={(on) => listing.refine(review.hideLabelled, on)}
            />
          </ListPanel>
        </div>
      </div>
    </>
  );
}
