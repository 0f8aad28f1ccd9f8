import { FLAGS, parseFlags, SUMMARY_COLUMNS } from "@flarescope/survey";
import type { Review } from "../state/review.ts";
import { formatFixed, formatSeconds } from "./format.ts";
import { Kind } from "./kind.tsx";
import { plainColumn } from "./list-panel.tsx";
import type { TableColumn } from "./row-table.tsx";
import { Sparkline } from "./sparkline.tsx";

function Label({ review, row }: { review: Review; row: number }) {
  return <Kind name={review.labels.value.get(row) ?? ""} />;
}

export function FlagTag({ flag }: { flag: keyof typeof FLAGS }) {
  return (
    <span class={FLAGS[flag].veto ? "tag veto" : "tag"} title={FLAGS[flag].summary}>
      {flag.replaceAll("_", " ")}
    </span>
  );
}

/** The columns of a run's list: those that a review needs, then any from a matched catalogue. */
export function runColumns(review: Review): TableColumn[] {
  const { table } = review;
  const number = (name: string, heading: string, width: number, hint: string, format: (value: number) => string) => {
    const values = table.numbers(name);
    const cell = (row: number) => format(values[row]);
    return {
      heading,
      sortBy: name,
      hint: `${name}: ${hint}`,
      width,
      numeric: true,
      largestFirst: name !== "rank",
      cell,
    };
  };
  const tenths = (value: number) => formatFixed(value, Math.abs(value) < 100 ? 1 : 0);
  const [classes, flags] = [table.text("class"), table.text("flags")];
  const firstMatched = table.names.indexOf("match_arcsec");
  const matched = firstMatched < 0 ? [] : table.names.slice(firstMatched).filter((name) => !(name in SUMMARY_COLUMNS));
  return [
    number("rank", "#", 26 + 8 * String(review.source.overview.curveCount).length, "place in the scan's order", String),
    { heading: "Light curve", width: 100, grow: 1.3, cell: (row) => <Sparkline review={review} row={row} /> },
    {
      heading: "Name",
      sortBy: "id",
      width: 130,
      grow: 2.6,
      cell: (row) => <span title={table.text("file")[row]}>{review.nameOf(row)}</span>,
    },
    { heading: "Class", sortBy: "class", width: 94, cell: (row) => <Kind name={classes[row]} /> },
    { heading: "Your label", width: 92, cell: (row) => <Label review={review} row={row} /> },
    number("score", "Score", 60, "log-odds of a QPE", tenths),
    number("eruptions", "Peaks", 54, "eruptions or flares found", (count) => (count ? String(count) : "")),
    number("recurrence_s", "Repeat", 68, "mean time between eruptions", formatSeconds),
    number("variability_sigma", "Var. σ", 60, "significance of the variability", tenths),
    number("outlier", "Outlier", 64, "how badly the map fits the curve", (value) => formatFixed(value, 2)),
    {
      heading: "Flags",
      sortBy: "flags",
      width: 120,
      grow: 1.5,
      cell: (row) => parseFlags(flags[row]).map((flag) => <FlagTag key={flag} flag={flag} />),
    },
    ...matched.map((name) => plainColumn(table, name)),
  ];
}
