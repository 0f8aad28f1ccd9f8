import { REPORT_ELEMENT, SERVED_ELEMENT } from "../data/page-data.ts";
import { reportSource } from "../data/report-source.ts";
import { servedSource } from "../data/served-source.ts";
import { Explorer } from "../state/explorer.ts";
import { mount } from "../ui/app.tsx";

const explorer = new Explorer(document);
const report = document.getElementById(REPORT_ELEMENT);

if (report) {
  void explorer.notices.attempt(() => explorer.openRun("Opening", async () => reportSource(report.textContent)));
} else if (document.getElementById(SERVED_ELEMENT)) {
  void explorer.notices.attempt(() => explorer.openRun("Loading", servedSource));
}
mount(explorer, document.body.appendChild(Object.assign(document.createElement("div"), { style: "height:100%" })));
