/** The id of the element that holds a report's data, in base64. */
export const REPORT_ELEMENT = "flarescope-report";
/** The id of the element that tells a page to ask its server for a run. */
export const SERVED_ELEMENT = "flarescope-served";

export const REPORT_OPENING = `<script type="text/plain" id="${REPORT_ELEMENT}">`;
