/** Each file is read only when its model is asked for. `npm run models` rebuilds them. */
export const BUNDLED = {
  sky: () => import("../../models/sky.json"),
  "webbe2023-50": () => import("../../models/webbe2023-50.json"),
  "webbe2023-250": () => import("../../models/webbe2023-250.json"),
  "webbe2023-1000": () => import("../../models/webbe2023-1000.json"),
  "qpe14-50": () => import("../../models/qpe14-50.json"),
  "qpe14-250": () => import("../../models/qpe14-250.json"),
  "qpe14-1000": () => import("../../models/qpe14-1000.json"),
} satisfies Record<string, () => Promise<{ default: unknown }>>;
