export * from "@flarescope/core";
