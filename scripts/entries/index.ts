export * from "@flarescope/lightcurve";
export * from "@flarescope/survey";
