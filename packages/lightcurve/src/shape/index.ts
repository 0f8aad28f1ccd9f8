export { measureShape, shape } from "./shape.ts";
