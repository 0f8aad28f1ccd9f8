/** Each file is read only when its model is asked for. `npm run models` rebuilds them. */
export const BUNDLED = {
  sky: () => import("../../models/sky.json"),
} satisfies Record<string, () => Promise<{ default: unknown }>>;
