export { cos, exp, log, pow, sin } from "./elementary";
export { deriveKey, normalAt, uniformAt } from "./random";
