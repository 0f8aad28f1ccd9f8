import { type Command, Option } from "commander";
import { count, listOf, seedOption, threadsOption } from "../options.ts";

const names = listOf(String);

function subsetOption(): Option {
  return new Option(
    "--subset <condition>",
    'rows to find blobs in, such as "flux>2" or "class=AGN" (default: "variability_sigma>5" if there is that column)',
  );
}

function themeOption(): Option {
  return new Option("--theme <theme>", "colours of the figures").choices(["light", "dark"]).default("light");
}

export function addDiscoveryCommands(_program: Command, _som: Command, reproduce: Command): void {
  reproduce
    .command("kovacevic2022")
    .description("map an archive's variability and find the blobs of its variable sources")
    .requiredOption("--out <dir>", "folder for the page, figures, tables and map")
    .option("--table <file>", "your own catalogue (default: a simulated archive)")
    .addOption(
      new Option("--detections <n>", "size of the simulated archive")
        .argParser(count)
        .default(128_925)
        .conflicts("table"),
    )
    .option(
      "--columns <names>",
      "columns to map (default: the variability set if the table has it, or else all numeric ones)",
      names,
    )
    .addOption(
      new Option(
        "--scale <scale>",
        "scaling of the columns (default: the variability set's own, or else standard)",
      ).choices(["none", "standard", "range", "robust"]),
    )
    .addOption(subsetOption())
    .option("--label <column>", "known classes to judge the map by (default: true_class if there is that column)")
    .addOption(themeOption())
    .addOption(seedOption())
    .addOption(threadsOption())
    .action(async (options) => (await import("../actions/kovacevic2022.ts")).reproduceKovacevic2022(options));
}
