export { deriveKey } from "../math/random";
