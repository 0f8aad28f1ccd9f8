export { deriveKey } from "../math/random";
export * from "./shape/index";
export * from "./veto/index";
