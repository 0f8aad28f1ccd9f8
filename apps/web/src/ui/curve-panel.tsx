import { KINDS } from "../labels/kinds.ts";
import type { Review } from "../state/review.ts";
import { CurveFacts } from "./curve-facts.tsx";
import { CurveViewer } from "./curve-viewer.tsx";
import { formatCount } from "./format.ts";
import { Kind } from "./kind.tsx";
import { skyLinks } from "./sky-links.ts";

function LabelButtons({ review, row }: { review: Review; row: number }) {
  const given = review.labels.value.get(row);
  return (
    <div class="bar tight labelling" role="toolbar" aria-label="Label this curve">
      <span class="faint hint">Your label&nbsp;</span>
      {KINDS.map((kind, index) => (
        <button
          type="button"
          key={kind}
          class="button"
          aria-label={`Label as ${kind}`}
          aria-keyshortcuts={String(index + 1)}
          aria-pressed={given === kind}
          onClick={() => review.label(given === kind ? "" : kind)}
        >
          <kbd>{index + 1}</kbd>
          {kind}
        </button>
      ))}
      <button
        type="button"
        class="button end"
        aria-label="Undo"
        disabled={!review.book.canUndo.value}
        onClick={() => review.undo()}
      >
        <kbd>u</kbd>
        undo
      </button>
    </div>
  );
}

export function CurvePanel({ review }: { review: Review }) {
  const { table, listing } = review;
  const row = listing.current.value;
  const links = skyLinks(table.numbers("ra")[row], table.numbers("dec")[row], table.text("object")[row]);
  return (
    <section class="panel curve" aria-label="Curve">
      <div class="main">
        <div class="bar heading" aria-live="polite">
          <span class="faint">#{formatCount(table.numbers("rank")[row])}</span>
          <h2 class="clipped" title={table.text("id")[row]}>
            {review.nameOf(row)}
          </h2>
          <Kind name={table.text("class")[row]} />
          <span class="end" />
          {links.map(({ name, href }) => (
            <a key={name} href={href} target="_blank" rel="noopener noreferrer">
              {name}
            </a>
          ))}
        </div>
        <CurveViewer review={review} row={row} />
      </div>
      <LabelButtons review={review} row={row} />
      <CurveFacts review={review} row={row} />
    </section>
  );
}
