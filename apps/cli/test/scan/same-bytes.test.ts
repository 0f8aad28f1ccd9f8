import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Random } from "@flarescope/core";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { CLI, flarescope, scratchFolder } from "../cli.ts";
import { assertSameResults, columnOf, DEMO_FILES, NOT_A_CURVE, succeed, writeArchive } from "./archive.ts";

const archive = scratchFolder();
const unbroken = scratchFolder();
const scanTo = (out, ...more) => ["scan", archive, "--seed", "5", "--out", out, ...more];
let unbrokenMs = 0;

test.before(() => {
  const packed = writeArchive(scratchFolder(), DEMO_FILES.slice(500));
  writeArchive(archive, [...DEMO_FILES.slice(0, 500), NOT_A_CURVE]);
  execFileSync("tar", ["-cf", join(archive, "more.tar"), "-C", packed, "."]);
  const began = performance.now();
  succeed(scanTo(unbroken, "--threads", "1"));
  unbrokenMs = performance.now() - began;
});

test("the unbroken run holds every curve, on a map of its own", () => {
  assert.is(new Set(columnOf(join(unbroken, "candidates.csv"), "id")).size, DEMO_FILES.length);
  assert.equal(columnOf(join(unbroken, "skipped.csv"), "file"), [join(archive, NOT_A_CURVE.name)]);
  assert.is(JSON.parse(readFileSync(join(unbroken, "run.json"), "utf8")).map, "trained");
});

test("a scan killed at random moments resumes to the same bytes, and keeps the labels", async () => {
  const out = scratchFolder();
  writeFileSync(join(out, "labels.json"), "the user's");
  const random = new Random(9);
  const chunks = join(out, "flarescope-store/chunks");
  for (const [round, signal] of ["SIGKILL", "SIGINT", "SIGKILL", "SIGKILL", "SIGKILL"].entries()) {
    const child = spawn(process.execPath, [CLI, ...scanTo(out, "--threads", `${1 + (round % 2)}`)], {
      stdio: "ignore",
    });
    const exited = once(child, "exit");
    // The first kill is sure to fall within the measuring, however slow the machine.
    if (round === 0)
      while (child.exitCode === null && !(existsSync(chunks) && readdirSync(chunks).length)) await sleep(2);
    else await sleep(random.uniform(0.15, 0.7) * unbrokenMs);
    child.kill(signal);
    const [code, killedBy] = await exited;
    assert.ok(killedBy === signal || (round > 0 && code === 0), `round ${round} ended with ${code}`);
  }
  assert.match(succeed(scanTo(out, "--threads", "3")).stderr, "were measured already");
  assertSameResults(out, unbroken);
  assert.is(readFileSync(join(out, "labels.json"), "utf8"), "the user's");
  assert.equal(readdirSync(join(out, "flarescope-store/locks")), []);
});

for (const count of [1, 3, 8]) {
  test(`${count} shards at once, one of them killed, merge to the same bytes`, async () => {
    const out = join(scratchFolder(), "run");
    const shard = (index) => scanTo(out, "--threads", "1", "--shard", `${index}/${count}`);
    const children = Array.from({ length: count }, (_, place) => spawn(process.execPath, [CLI, ...shard(place + 1)]));
    const exits = Promise.all(children.map((child) => once(child, "exit")));
    await sleep(new Random(count).uniform(0.1, 0.5) * unbrokenMs);
    children[count - 1].kill("SIGKILL");
    const codes = (await exits).map(([code]) => code);
    assert.equal(codes.slice(0, -1), Array(count - 1).fill(0));

    if (count === 3) {
      rmSync(join(out, "flarescope-store/manifests/3-of-3"), { force: true });
      const { status, stderr } = flarescope(["merge", out]);
      assert.is(status, 1);
      assert.match(stderr, "shard 3 of 3 is missing");
    }
    succeed(shard(count));
    succeed(["merge", out]);
    assertSameResults(out, unbroken);
  });
}

test("a scan under ulimit -v gives the same bytes", () => {
  if (process.platform !== "linux") return;
  const out = scratchFolder();
  const limited = [
    "-c",
    'ulimit -v 4000000 && exec "$@"',
    "sh",
    process.execPath,
    CLI,
    ...scanTo(out, "--threads", "2"),
  ];
  const { status, stderr } = spawnSync("sh", limited, { encoding: "utf8" });
  assert.is(status, 0, stderr);
  assertSameResults(out, unbroken);
});

test.run();
