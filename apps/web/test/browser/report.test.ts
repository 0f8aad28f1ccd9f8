import { readTable } from "@flarescope/io";
import * as assert from "uvu/assert";
import { IMAGE_NAME, SCRIPT_NAME, scanArchive, scanned } from "./archive.ts";
import { browserSuite, chooseFiles, listRow, press, save, see, seeLabels } from "./pages.ts";

const test = browserSuite("report");
const { report, candidates } = scanned;
const listed = async (page) => readTable(await save(page, "Save table", "Listed rows as CSV"));

async function openReport(open, url = report) {
  const page = await open(url);
  await page.locator(".plot [data-time-domain]").waitFor();
  return page;
}

async function type(page, keys) {
  for (const key of keys) await page.keyboard.press(key);
}

test("it opens offline on the hit map and the top curves, and every layer draws", async ({ open, profile }) => {
  await profile.setOffline(true);
  const page = await openReport(open);
  await see(page, "curves in cell");
  await listRow(page, 5).locator(".sparkline path").waitFor({ state: "attached" });
  const legends = {
    "U-matrix": "distance to neighbours",
    Class: "stochastic",
    Score: "best score",
    Blobs: "variable curves",
  };
  for (const [layer, legend] of Object.entries(legends)) {
    await press(page.getByRole("region", { name: "Map" }), layer);
    await see(page.locator(".map"), legend);
  }
  await page.getByLabel("Component plane").selectOption("variability_sigma");
  assert.match(String(await save(page, "Save map", "Figure as SVG")), /^<svg.*variability_sigma/s);
  assert.is(String((await save(page, "Save curve", "Figure as PNG")).subarray(1, 4)), "PNG");
});

test("a click, a lasso and the keyboard list the curves of their cells", async ({ open }) => {
  const page = await openReport(open);
  const [xs, ys] = [candidates.numbers("map_x"), candidates.numbers("map_y")];
  const idsWhere = (inside) => candidates.text("id").filter((_, row) => inside(xs[row], ys[row]));
  const centre = async (selector) => {
    const { x, y, width, height } = await page.locator(selector).boundingBox();
    return [x + width / 2, y + height / 2, width];
  };
  const [topX, topY] = await centre(".map .here");
  await page.mouse.click(topX, topY);
  const own = idsWhere((x, y) => x === xs[0] && y === ys[0]);
  assert.equal((await listed(page)).text("id"), own);

  const [x, y, cell] = await centre('[data-unit="0"]');
  await page.mouse.move(x - cell / 3, y + cell / 3);
  await page.mouse.down();
  for (const [right, up] of [
    [11.5, -0.4],
    [11.5, 8.5],
    [-0.4, 8.5],
  ])
    await page.mouse.move(x + right * cell, y - up * cell, { steps: 3 });
  await page.mouse.up();
  assert.equal(
    (await listed(page)).text("id"),
    idsWhere((across, up) => across <= 11 && up <= 8),
  );

  await type(page, ["Escape", "Home"]);
  await page.getByRole("application").focus();
  await type(page, ["ArrowLeft", "Enter"]);
  assert.equal((await listed(page)).text("id"), own);
});

test("the list sorts and searches, and names made of markup stay text", async ({ open }) => {
  const page = await openReport(open);
  await press(page, "Var. σ");
  await page.getByLabel("Search").fill("score<0");
  const sigmas = candidates.numbers("variability_sigma").filter((_, row) => candidates.numbers("score")[row] < 0);
  assert.equal((await listed(page)).numbers("variability_sigma"), sigmas.sort().reverse());
  await page.getByLabel("Search").fill("onerror");
  await see(page, SCRIPT_NAME);
  await see(page, `${IMAGE_NAME}.fits`);
  await press(page, "1 skipped");
  await see(page, `broken ${IMAGE_NAME}`);
  assert.is(await page.locator("img").count(), 0);
});

test("a curve zooms and rebins, and leads to its relatives", async ({ open }) => {
  const page = await openReport(open);
  const figure = page.locator(".plot [data-time-domain]");
  const span = async () => (await figure.getAttribute("data-time-domain")).split(" ").reduce((from, to) => to - from);
  const whole = await span();
  const { x, y, width } = await figure.boundingBox();
  await page.mouse.move(x + width * 0.4, y + 100);
  await page.mouse.down();
  await page.mouse.move(x + width * 0.6, y + 100, { steps: 3 });
  await page.mouse.up();
  await see(page, "Zoom out");
  assert.ok(Math.abs((await span()) / whole - 0.22) < 0.03);
  const before = await figure.innerHTML();
  await type(page, "+");
  await page.waitForFunction((old) => document.querySelector(".plot [data-time-domain]").innerHTML !== old, before);

  const simbad = new URL(await page.getByRole("link", { name: "SIMBAD" }).getAttribute("href"));
  assert.is(simbad.searchParams.get("Coord"), `${candidates.numbers("ra")[0].toFixed(6)} -5.000000`);
  await press(page, "Field");
  await see(page, "4 other curves of this observation");
  await press(page, "Similar");
  await page.locator(".relative").nth(11).waitFor();
  const name = await page.locator(".relative .clipped").first().textContent();
  await page.locator(".relative").first().click();
  await page.getByRole("heading", { name, exact: true }).waitFor();
});

test("labels survive a reload, a second tab and a new scan, and stay with their run", async ({ open }) => {
  const [first, second] = [await openReport(open), await openReport(open)];
  await type(first, "1j28u");
  await type(second, "j7");
  const labels = ["qpe", "artefact", "flare", ""];
  await seeLabels(first, labels);
  await scanArchive(scanned.folder);
  await second.reload();
  await seeLabels(second, labels);

  const file = {
    name: "saved.json",
    mimeType: "application/json",
    buffer: await save(second, "Labels", "Export as JSON"),
  };
  const other = await openReport(open, (await scanArchive()).report);
  await seeLabels(other, ["", "", ""]);
  await press(other, "Labels");
  await chooseFiles(other, "Import…", file);
  await press(other, "Import anyway");
  await seeLabels(other, labels);
});

test("a bad import changes nothing, and a table from a spreadsheet comes in", async ({ open }) => {
  const page = await openReport(open);
  await type(page, "1");
  async function importText(name, text) {
    await press(page, "Labels");
    await chooseFiles(page, "Import…", { name, mimeType: "text/plain", buffer: Buffer.from(text) });
  }
  await importText("bad.json", '{"labels": [');
  await see(page, "bad.json is not a file of labels");
  await importText("mine.csv", `\uFEFFID;Label\r\n\r\n${candidates.text("id")[1]};Flare \r\n`);
  await seeLabels(page, ["qpe", "flare", ""]);
});

test("labels re-rank the rest towards the wanted kind", async ({ open }) => {
  const page = await openReport(open);
  await page.getByLabel("Search").fill("class=constant vetoed=0");
  await type(page, ["Enter", ..."888"]);
  await page.getByLabel("Search").fill("");
  await press(page, "Find more unusual");
  await seeLabels(page, ["unusual", "unusual", "unusual", ""]);
  const quiet = (table) =>
    table
      .numbers("variability_sigma")
      .slice(3, 13)
      .filter((sigma) => sigma < 5).length;
  const [before, after] = [quiet(candidates), quiet(await listed(page))];
  assert.ok(after >= 7 && after >= 2 * before, `from ${before} to ${after}`);
});

test.run();
