import { defineExplorerElement } from "./element.ts";

// A server that renders a page imports this too, and a page may add the script twice.
if (globalThis.customElements && !customElements.get("flarescope-explorer"))
  defineExplorerElement("flarescope-explorer");
