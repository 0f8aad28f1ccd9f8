import { parseHTML } from "linkedom";

let document: Document | undefined;

export function plotDocument(): Document {
  document ??= parseHTML("<html></html>").document;
  return document;
}

export function serialise(element: Element): string {
  return element.outerHTML;
}
