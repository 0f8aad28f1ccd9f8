import source from "#engine";

/** A whole page has one engine, with everything in it. */
export async function loadFullEngine(): Promise<string> {
  return source;
}
