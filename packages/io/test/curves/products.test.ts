import { createLightCurve, rebin, totalExposure } from "@flarescope/lightcurve";
import { test } from "uvu";
import * as assert from "uvu/assert";
import { readCurves, writeCurve } from "../../src/index.ts";
import { assertClose, assertRefused, expected, fixture } from "../fixtures.ts";

const read = async (name, options) => (await readCurves(fixture(name), options))[0];
const sum = (values) => values.reduce((total, value) => total + value, 0);
const { events, ...products } = expected;

for (const [name, { mjd, ...columns }] of Object.entries(products)) {
  test(`${name} gives the values it was made from`, async () => {
    const { curve, reading, warnings } = await read(name);
    const dates = curve.time.map((seconds) => curve.epochMjd + seconds / 86400);
    assertClose(dates, mjd, "mjd", { relative: 0, absolute: 1e-9 });
    for (const [column, values] of Object.entries(columns)) assertClose(curve[column], values, column);
    assert.is(reading.bins, mjd.length);
    assert.is(reading.startMjd, dates[0]);
    assert.is(reading.rows, reading.bins + sum(Object.values(reading.dropped)));
    assert.equal(warnings, []);
  });

  test(`${name} rebins without losing exposure, and a constant on its bins stays constant`, async () => {
    const { curve } = await read(name);
    const flat = createLightCurve({ ...curve, counts: undefined, rate: curve.rate.map(() => 3) });
    for (const factor of [1, 2.5, 7]) {
      const { rate } = rebin(flat, factor * curve.width[0]);
      assertClose(rate, [...rate].fill(3), "rate");
    }
    const coarse = rebin(curve, 4 * curve.width[0]);
    assertClose([totalExposure(coarse)], [totalExposure(curve)], "exposure");
    if (curve.counts) assertClose([sum(coarse.counts)], [sum(curve.counts)], "counts");
    assertClose(rebin(rebin(curve, 2 * curve.width[0]), 4 * curve.width[0]).rate, [...coarse.rate], "two steps");
  });

  test(`${name} survives being written and read again`, async () => {
    const { curve } = await read(name);
    const [{ curve: again }] = await readCurves(writeCurve(curve));
    for (const column of ["time", "width", "exposure", "rate", "error", "counts", "background"]) {
      if (curve[column]) assertClose(again[column], [...curve[column]], column, { relative: 1e-12 });
    }
    assert.equal(
      [again.origin, again.epochMjd, again.bands?.length],
      [curve.origin, curve.epochMjd, curve.bands?.length],
    );
  });
}

test("a curve is untouched by the reading of later files", async () => {
  for (const name of Object.keys(products)) {
    const { curve } = await read(name);
    const copy = structuredClone(curve);
    await read(name === "erosita.fits.gz" ? "chandra.fits.gz" : "erosita.fits.gz");
    assert.equal(curve, copy);
  }
});

test("an XMM product keeps its bands, the source's own position and the id's leading zero", async () => {
  const { curve, reading } = await read("xmm-pipeline.FTZ");
  const origin = {
    mission: "XMM",
    observationId: "0123700101",
    raDegrees: 19.5,
    decDegrees: -34.25,
    band: "0.2-2 keV",
  };
  assert.equal(curve.origin, origin);
  assert.equal(
    curve.bands.map(({ highKeV }) => highKeV),
    [0.5, 1, 2, 4.5, 12],
  );
  assert.equal(reading.dropped, { "with no exposure": 1, "with no rate": 1, "outside the good times": 1 });
  assert.is(reading.gti, "SRC_GTIS: 3 intervals, 2250 s");
});

test("a band is chosen by range or number, or refused", async () => {
  const columns = async (band) => (await read("xmm-pipeline.FTZ", { band })).reading.columns.rate;
  assert.equal(await Promise.all(["2-12", "2", "total"].map(columns)), ["RATE4, RATE5", "RATE2", "RATE"]);
  assert.is((await read("erosita.fits.gz", { band: "total" })).reading.band, "0.2-5 keV");
  assert.match((await read("erosita.fits.gz", { band: "0.2-2" })).warnings[0], /nearest band .* 0.2-2.3/);
  await assertRefused(read("erosita.fits.gz", { band: "20-40" }), "invalid-data", /cannot be made from/);
  await assertRefused(read("chandra.fits.gz", { band: "0.2-2" }), "invalid-data", /cannot be honoured/);
  await assertRefused(read("chandra.fits.gz", { band: "soft" }), "invalid-option", /not a range/);
});

for (const [mission, { all, from2To4 }] of Object.entries(events)) {
  test(`${mission} events are counted inside the source chip's good times`, async () => {
    const name = `events-${mission}.evt.gz`;
    const { curve, reading } = await read(name, { eventBin: 100 });
    assert.equal([reading.bins, sum(curve.counts)], [all, all]);
    assert.equal([...curve.exposure], [100, 100, 100, 30, 90, 100, 100, 100]);
    assertClose([reading.meanRate, reading.startMjd], [all / 720, 50814 + (6.5e8 + 100) / 86400], "summary", {
      relative: 1e-13,
    });
    assert.is((await read(name, { band: "2-4" })).reading.bins, from2To4);
  });
}

test("what is no source's light curve is refused with the reason", async () => {
  await assertRefused(read("xmm-background.FTZ", { name: "b.FTZ" }), "not-a-light-curve", /^b.FTZ: .*background/);
  assert.match((await read("xmm-background.FTZ", { allowBackground: true })).warnings[0], /background/);
  await assertRefused(read("good-times.fits.gz"), "not-a-light-curve", /only good time intervals/);
  await assertRefused(read("catalogue.fits.gz"), "not-a-light-curve", /no time column/);
  await assertRefused(read("tess.fits.gz", { hdu: "EVENTS" }), "invalid-data", /found 1 LIGHTCURVE/);
});

test.run();
