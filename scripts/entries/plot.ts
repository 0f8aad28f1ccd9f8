export * from "@flarescope/plot";
