// Text that build.mjs supplies.
declare const text: string;
export default text;
