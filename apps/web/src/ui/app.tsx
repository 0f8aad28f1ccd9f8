import { useComputed } from "@preact/signals";
import { render } from "preact";
import { useState } from "preact/hooks";
import styles from "#styles";
import { droppedFiles } from "../data/dropped-files.ts";
import type { Explorer } from "../state/explorer.ts";
import { ExplorerContext, useExplorer } from "./context.ts";
import { counted } from "./format.ts";
import { Header } from "./header.tsx";
import { RunView } from "./run-view.tsx";
import { SimulatorView } from "./simulator-view.tsx";
import { TrainView } from "./train-view.tsx";
import { JobProgress, Welcome } from "./welcome.tsx";

function NoticeList() {
  const { notices } = useExplorer();
  return (
    <div class="notices" aria-live="polite">
      {notices.list.value.map((notice) => (
        <div key={notice.text} class={notice.failure ? "notice failure" : "notice"}>
          <p>{notice.text}</p>
          {notice.action && (
            <button
              type="button"
              class="button"
              onClick={() => {
                notices.dismiss(notice);
                notice.action?.run();
              }}
            >
              {notice.action.name}
            </button>
          )}
          <button type="button" aria-label="Dismiss" onClick={() => notices.dismiss(notice)}>
            ✕
          </button>
        </div>
      ))}
    </div>
  );
}

/** A tab keeps its state while another is on show. */
function Views() {
  const { tab, review, opening } = useExplorer();
  const busy = useComputed(() => opening.progress.value !== undefined).value;
  const [seen] = useState(new Set());
  seen.add(tab.value);
  return (
    <>
      <main class="view" hidden={tab.value !== "Explore"}>
        {busy ? (
          <div class="welcome">
            <JobProgress job={opening} />
          </div>
        ) : review.value ? (
          <RunView key={review.value} review={review.value} />
        ) : (
          <Welcome />
        )}
      </main>
      <main class="view" hidden={tab.value !== "Train a map"}>
        <TrainView />
      </main>
      <main class="view" hidden={tab.value !== "Simulator"}>
        {seen.has("Simulator") && <SimulatorView />}
      </main>
    </>
  );
}

function App({ explorer }: { explorer: Explorer }) {
  const [dragging, setDragging] = useState(false);
  const { notices } = explorer;
  const holdsFiles = (event: DragEvent) => event.dataTransfer?.types.includes("Files") === true;
  async function open(drop: DataTransfer) {
    const { files, unreadable } = await droppedFiles(drop);
    if (unreadable.length > 0) {
      notices.add({
        text: `The browser could not open ${counted(unreadable.length, "item")}: ${unreadable.slice(0, 5).join(", ")}`,
        failure: true,
      });
    }
    await explorer.openFiles(files);
  }
  return (
    <ExplorerContext.Provider value={explorer}>
      <section
        class={dragging ? "flarescope dragging" : "flarescope"}
        aria-label="flarescope"
        data-theme={explorer.theme.value}
        tabIndex={-1}
        onDragOver={(event) => {
          if (holdsFiles(event)) event.preventDefault();
          setDragging(holdsFiles(event));
        }}
        onDragLeave={() => setDragging(false)}
        onDrop={(event) => {
          if (!holdsFiles(event)) return;
          event.preventDefault();
          setDragging(false);
          void notices.attempt(() => open(event.dataTransfer as DataTransfer));
        }}
      >
        <Header />
        <Views />
        <NoticeList />
      </section>
    </ExplorerContext.Provider>
  );
}

let sheet: CSSStyleSheet | undefined;

/** Draws an explorer in `parent`, which is a document's body or a shadow root. */
export function mount(explorer: Explorer, parent: HTMLElement | ShadowRoot): void {
  if (!sheet) {
    sheet = new CSSStyleSheet();
    sheet.replaceSync(styles);
  }
  (parent.getRootNode() as Document | ShadowRoot).adoptedStyleSheets = [sheet];
  render(<App explorer={explorer} />, parent);
}
