export * from "@flarescope/io";
