export function plotDocument(): Document {
  return document;
}

export function serialise(element: Element): string {
  return new XMLSerializer().serializeToString(element);
}
