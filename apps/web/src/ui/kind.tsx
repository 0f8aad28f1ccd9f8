import { classColours } from "@flarescope/plot";

const UNCLASSED_COLOUR = "#8a63d2";

export function kindColour(kind: string): string {
  return Object.hasOwn(classColours, kind) ? classColours[kind as keyof typeof classColours] : UNCLASSED_COLOUR;
}

/** A class or a label, with its colour. */
export function Kind({ name }: { name: string }) {
  return name ? (
    <span class="kind">
      <span class="dot" style={{ background: kindColour(name) }} />
      {name}
    </span>
  ) : null;
}
