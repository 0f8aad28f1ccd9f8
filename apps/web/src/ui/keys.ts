import type { RefObject } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { KINDS } from "../labels/kinds.ts";
import type { Listing } from "../state/listing.ts";
import type { Review } from "../state/review.ts";
import { useExplorer } from "./context.ts";

/** What each key does, by `KeyboardEvent.key`. */
export type KeyActions = Record<string, (event: KeyboardEvent) => void>;

const PAGE_ROWS = 10;
const FIELDS = 'select, input:not([type="checkbox"])';

export const KEY_HELP: [keys: string[], meaning: string][] = [
  [["↓", "j"], "Next row"],
  [["↑", "k"], "Previous row"],
  [["PgDn", "PgUp", "Home", "End"], "Move further"],
  [["1", "…", String(KINDS.length)], `Label the curve and go on: ${KINDS.join(", ")}`],
  [["0"], "Remove its label"],
  [["u", "Ctrl+Z"], "Undo"],
  [["+", "−"], "Wider and narrower bins"],
  [["/"], 'Search: words, and conditions on any column, such as score>3 class=flare object="GSN 069"'],
  [["Esc"], "Let go of the chosen cells"],
  [["Drag"], "On the map, lasso cells (Shift adds). On a curve, zoom (a double click goes back)"],
];

export function listingKeys(listing: Listing): KeyActions {
  const move = (step: number) => () => listing.moveBy(step);
  return {
    ArrowDown: move(1),
    j: move(1),
    ArrowUp: move(-1),
    k: move(-1),
    PageDown: move(PAGE_ROWS),
    PageUp: move(-PAGE_ROWS),
    Home: move(Number.NEGATIVE_INFINITY),
    End: move(Number.POSITIVE_INFINITY),
    Escape: () => listing.chooseUnits(new Set()),
  };
}

export function reviewKeys(review: Review): KeyActions {
  // A key held down must not label curves that nobody has seen.
  const label = (kind: string) => (event: KeyboardEvent) => event.repeat || review.label(kind);
  return {
    ...listingKeys(review.listing),
    ...Object.fromEntries(KINDS.map((kind, index) => [index + 1, label(kind)])),
    0: label(""),
    u: () => review.undo(),
    "Ctrl+z": () => review.undo(),
  };
}

/** Listens for keys while `within` is on show. */
export function useKeys(within: RefObject<HTMLElement | null>, actions: KeyActions): void {
  const source = useExplorer().keySource;
  useLayoutEffect(() => {
    const listener = (event: Event) => within.current?.checkVisibility() && pressKey(event as KeyboardEvent, actions);
    source.addEventListener("keydown", listener);
    return () => source.removeEventListener("keydown", listener);
  });
}

/** Runs a key's action, unless the key is meant for a field or for the browser. */
function pressKey(event: KeyboardEvent, actions: KeyActions): void {
  const target = event.composedPath()[0] as Element;
  if (event.altKey || target.matches(FIELDS)) return;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const action = actions[event.ctrlKey || event.metaKey ? `Ctrl+${key}` : key];
  if (!action) return;
  event.preventDefault();
  action(event);
}
