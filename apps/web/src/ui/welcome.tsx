import type { ComponentChildren } from "preact";
import { namedFiles } from "../data/dropped-files.ts";
import type { Job } from "../state/job.ts";
import { useExplorer } from "./context.ts";
import { chooseFiles } from "./controls.tsx";
import { formatCount } from "./format.ts";

export function OpenButton({ kind, children }: { kind: "file" | "files" | "folder"; children: ComponentChildren }) {
  const explorer = useExplorer();
  const open = (files: File[]) => explorer.notices.attempt(() => explorer.openFiles(namedFiles(files)));
  return (
    <button type="button" class="button large" onClick={() => chooseFiles(kind, open)}>
      {children}
    </button>
  );
}

export function JobProgress({ job }: { job: Job }) {
  const { stage = "", done = 0, total = 0 } = job.progress.value ?? {};
  return (
    <>
      <p>
        {stage}
        {total > 0 ? ` · ${formatCount(done)} of ${formatCount(total)}` : "…"}
      </p>
      {total > 0 ? (
        <progress key="known" aria-label={stage} value={done} max={total} />
      ) : (
        <progress aria-label={stage} />
      )}
      <button type="button" class="button" onClick={() => job.cancel()}>
        Cancel
      </button>
    </>
  );
}

export function Welcome() {
  const explorer = useExplorer();
  return (
    <div class="welcome">
      <h2>Find the rare light curves</h2>
      <p>
        Drop X-ray light curves here, as files, a folder or a tar archive, to rank them by eruptions, flares and dips.
        Drop a catalogue to train a map of it.
      </p>
      <div class="bar">
        <button
          type="button"
          class="button large primary"
          onClick={() => explorer.notices.attempt(() => explorer.scan({ demo: true }))}
        >
          Run the demo
        </button>
        <OpenButton kind="files">Choose files</OpenButton>
        <OpenButton kind="folder">Choose a folder</OpenButton>
      </div>
      <p class="faint">FITS, event lists, QDP, CSV and text. Everything runs in this page, and nothing is uploaded.</p>
    </div>
  );
}
