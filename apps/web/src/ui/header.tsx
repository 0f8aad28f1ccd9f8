import { useRef, useState } from "preact/hooks";
import { namedFiles } from "../data/dropped-files.ts";
import type { Overview } from "../data/overview.ts";
import { TABS } from "../state/explorer.ts";
import { useExplorer } from "./context.ts";
import { chooseFiles, Dialog, Menu } from "./controls.tsx";
import { counted, formatCount } from "./format.ts";
import { KEY_HELP, useKeys } from "./keys.ts";

function RunFacts({ overview: { about, curveCount, skipped, skippedCount } }: { overview: Overview }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      {counted(curveCount, "curve")} · {about}
      {skippedCount > 0 && " · "}
      {skippedCount > 0 && (
        <button type="button" class="link" onClick={() => setOpen(true)}>
          {formatCount(skippedCount)} skipped
        </button>
      )}
      {open && (
        <Dialog title={`${counted(skippedCount, "file")} skipped`} onClose={() => setOpen(false)}>
          <dl>
            {skipped.map(({ file, reason }) => (
              <>
                <dt>{file}</dt>
                <dd class="faint">{reason}</dd>
              </>
            ))}
          </dl>
          {skipped.length < skippedCount && <p>The rest are in the run's skipped.csv.</p>}
        </Dialog>
      )}
    </>
  );
}

function KeyHelp({ onClose }: { onClose(): void }) {
  return (
    <Dialog title="Keys" onClose={onClose}>
      <dl>
        {KEY_HELP.map(([keys, meaning]) => (
          <>
            <dt>{keys.map((key) => (key === "…" ? "to " : <kbd key={key}>{key}</kbd>))}</dt>
            <dd>{meaning}</dd>
          </>
        ))}
      </dl>
    </Dialog>
  );
}

export function Header() {
  const explorer = useExplorer();
  const { tab, theme, review, notices } = explorer;
  const root = useRef<HTMLElement>(null);
  const [helping, setHelping] = useState(false);
  useKeys(root, { "?": () => setHelping(true) });
  const open = (files: File[]) => notices.attempt(() => explorer.openFiles(namedFiles(files)));
  function switchTheme() {
    const dark = theme.value ? theme.value === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
    theme.value = dark ? "light" : "dark";
  }
  return (
    <header class="top" ref={root}>
      <h1>
        <svg width="20" height="20" viewBox="0 0 24 24" aria-hidden="true">
          <path
            d="M1 19h3L7 4l3 15h4l3-15 3 15h3"
            fill="none"
            stroke="#d55e00"
            stroke-width="2"
            stroke-linejoin="round"
          />
        </svg>
        flarescope
      </h1>
      <nav>
        {TABS.map((name) => (
          <button
            type="button"
            key={name}
            aria-current={name === tab.value}
            onClick={() => {
              tab.value = name;
            }}
          >
            {name}
          </button>
        ))}
      </nav>
      <div class="about faint clipped">{review.value && <RunFacts overview={review.value.source.overview} />}</div>
      <div class="bar tight">
        <Menu
          name="Open"
          actions={{
            "Files…": () => chooseFiles("files", open),
            "A folder…": () => chooseFiles("folder", open),
            "The demo": () => explorer.scan({ demo: true }),
          }}
        />
        <button type="button" class="button" onClick={() => setHelping(true)}>
          Keys
        </button>
        <button type="button" class="button" aria-label="Light or dark" title="Light or dark" onClick={switchTheme}>
          ◐
        </button>
      </div>
      {helping && <KeyHelp onClose={() => setHelping(false)} />}
    </header>
  );
}
