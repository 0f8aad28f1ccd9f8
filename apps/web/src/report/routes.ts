import { FlarescopeError } from "@flarescope/core";
import type { Run } from "@flarescope/survey";
import { pack } from "@flarescope/survey/stages";
import page from "#page";
import { describeRun, LABELS_FILE, likenessColumns, readLabels } from "../data/describe-run.ts";
import { SERVED_ELEMENT } from "../data/page-data.ts";
import { formatLabelFile, mergeLabels, parseLabelFile } from "../labels/label-file.ts";

export interface Answer {
  readonly type: string;
  readonly body: string | Uint8Array;
}

type Route = (query: URLSearchParams, body: string) => Answer | Promise<Answer>;

/** Keyed by method and path, as "GET /". No part of a request is ever taken for a file's name. */
export type Routes = Record<string, Route>;

const html = (middle: string): Answer => ({ type: "text/html", body: page.head + middle + page.tail });
const binary = (body: Uint8Array): Answer => ({ type: "application/octet-stream", body });
const json = (body: string): Answer => ({ type: "application/json", body });

/** The page with no run: it scans what is dropped on it. */
export function siteRoutes(): Routes {
  return { "GET /": () => html("") };
}

async function saveLabels(run: Run, sent: string): Promise<Answer> {
  const { labels } = parseLabelFile(sent, "the request");
  // Read afresh: another server or an editor may have changed the file. If it is damaged, this throws and it stays.
  const merged = mergeLabels(await readLabels(run), labels);
  const text = formatLabelFile({ run: run.info.id, labels: [...merged.values()] });
  if (labels.length > 0) await run.storage.write(LABELS_FILE, text);
  return json(text);
}

/** The page, and all that it asks of a run. `reopen` gives the run anew if a scan has replaced it. */
export function runRoutes(first: Run, reopen: (run: Run) => Promise<Run>): Routes {
  let run = first;
  let edition = crypto.randomUUID();
  let saving: Promise<unknown> = Promise.resolve();

  const ofThisRun =
    (route: Route): Route =>
    (query, body) => {
      if (query.get("run") !== run.info.id) throw new FlarescopeError("conflict", "the server now shows another run");
      // Rows are matched by number, and a new scan changes the numbers.
      if ((query.get("edition") ?? edition) !== edition) {
        throw new FlarescopeError("conflict", "the run may have changed since this page was opened. Reload it");
      }
      return route(query, body);
    };

  return {
    "GET /": () => html(`<template id="${SERVED_ELEMENT}"></template>`),
    async "GET /overview"() {
      const latest = await reopen(run);
      if (latest !== run) [run, edition] = [latest, crypto.randomUUID()];
      return binary(pack({ ...describeRun(run), edition }));
    },
    "GET /curve": ofThisRun(async (query) => binary(await run.packedCurve(query.get("id") ?? ""))),
    "GET /features": ofThisRun(() => binary(pack(likenessColumns(run.features, run.candidates)))),
    "GET /map": ofThisRun(() => json(JSON.stringify(run.map.som))),
    "POST /labels": ofThisRun((_, body) => {
      const labelled = run;
      const answer = saving.then(() => saveLabels(labelled, body));
      saving = Promise.allSettled([answer]);
      return answer;
    }),
  };
}
