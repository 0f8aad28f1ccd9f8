export { renderReport } from "./report/render-report.node.ts";
export { type Answer, type Routes, runRoutes, siteRoutes } from "./report/routes.ts";
