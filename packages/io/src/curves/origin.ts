import type { Origin } from "@flarescope/lightcurve";
import { type Energies, energiesIn } from "./names.ts";
import type { Keywords, Sheet } from "./sheet.ts";

const MISSIONS: readonly (readonly [RegExp, string])[] = [
  [/^XMM/, "XMM"],
  [/^(CHANDRA|AXAF|CXO)/, "CHANDRA"],
  [/EROSITA|^SRG$/, "EROSITA"],
  [/^R?XTE$/, "RXTE"],
  [/^SWIFT/, "SWIFT"],
];

const POSITIONS = [
  ["SRC_RA", "SRC_DEC"],
  ["RA_SRC", "DEC_SRC"],
  ["RA_OBJ", "DEC_OBJ"],
  ["RA", "DEC"],
];

/** The energy of PI channel 0, and of each channel more, in eV. */
const CHANNEL_EV: ReadonlyMap<string | undefined, readonly [number, number]> = new Map([
  ["XMM", [0, 1]],
  ["EROSITA", [0, 1]],
  ["NICER", [0, 10]],
  ["SWIFT", [0, 10]],
  ["NUSTAR", [1600, 40]],
  ["CHANDRA", [-7.3, 14.6]],
  ["SUZAKU", [0, 3.65]],
]);

function firstText(keywords: Keywords, ...names: string[]): string | undefined {
  for (const name of names) {
    const text = keywords.text(name);
    if (text && !/^(none|unknown|n\/a|null)$/i.test(text)) return text;
  }
  return undefined;
}

export function missionNamed(spelling: string | undefined): string | undefined {
  const name = spelling?.toUpperCase();
  return name && (MISSIONS.find(([pattern]) => pattern.test(name))?.[1] ?? name);
}

export function missionOf(keywords: Keywords): string | undefined {
  return missionNamed(firstText(keywords, "TELESCOP", "MISSION"));
}

/** The channels of Swift's BAT and Suzaku's HXD are not those of their missions' CCDs. */
export function channelEv(keywords: Keywords): readonly [number, number] | undefined {
  return /^(BAT|UVOT|HXD|OM|RGS|HRC)/i.test(keywords.text("INSTRUME") ?? "")
    ? undefined
    : CHANNEL_EV.get(missionOf(keywords));
}

export function isOurs(keywords: Keywords): boolean {
  return keywords.text("CREATOR") === "flarescope";
}

function positionOf(keywords: Keywords, mission?: string): Pick<Origin, "raDegrees" | "decDegrees"> {
  // In XMM products RA_OBJ is the target of the observation, which all its sources share.
  const usable = mission === "XMM" && !isOurs(keywords) ? POSITIONS.slice(0, 2) : POSITIONS;
  for (const [ra, dec] of usable) {
    const [raDegrees, decDegrees] = [keywords.number(ra), keywords.number(dec)];
    if (
      raDegrees !== undefined &&
      decDegrees !== undefined &&
      Math.abs(decDegrees) <= 90 &&
      (raDegrees || decDegrees)
    ) {
      return { raDegrees, decDegrees };
    }
  }
  return {};
}

export function originOf({ keywords }: Sheet, band?: string): Origin {
  const mission = missionOf(keywords);
  const object = firstText(keywords, "OBJECT", "SOURCE");
  const instrument = firstText(keywords, "INSTRUME");
  const id = firstText(keywords, "OBS_ID", "OBSID", "OBS-ID");
  // An XMM id that was stored as a number has lost its leading zero.
  const observationId = mission === "XMM" && id && /^\d{8,9}$/.test(id) ? id.padStart(10, "0") : id;
  return {
    ...(object && { object }),
    ...(mission && { mission }),
    ...(instrument && { instrument }),
    ...(observationId && { observationId }),
    ...positionOf(keywords, mission),
    ...(band && { band }),
  };
}

/** The range in a pair of keywords such as E_MIN2 and E_MAX2. */
export function keywordEnergies(keywords: Keywords, suffix: number | "" = ""): Energies | undefined {
  const [low, high] = [keywords.number(`E_MIN${suffix}`), keywords.number(`E_MAX${suffix}`)];
  const perKeV = keywords.text("EUNIT")?.toLowerCase() === "ev" ? 1000 : 1;
  return low !== undefined && high !== undefined && low < high
    ? { lowKeV: low / perKeV, highKeV: high / perKeV }
    : undefined;
}

/** The energies that a file of one band was made from, where it says. */
export function statedEnergies({ keywords, prose }: Sheet): Energies | undefined {
  const direct = keywordEnergies(keywords) ?? energiesIn(/(covers|band|energy).*/i.exec(prose)?.[0] ?? "");
  if (direct) return direct;
  const channel = channelEv(keywords);
  const range = (low?: number, high?: number, [zero, step] = channel ?? [0, 0]) =>
    low !== undefined && high !== undefined && low < high && step > 0
      ? { lowKeV: Math.max(0, zero + low * step) / 1000, highKeV: (zero + high * step) / 1000 }
      : undefined;
  for (let filter = 1, type = keywords.text("DSTYP1"); type; type = keywords.text(`DSTYP${++filter}`)) {
    const limits = /^(pi|energy)$/i.test(type) && /^([\d.]+):([\d.]+)$/.exec(keywords.text(`DSVAL${filter}`) ?? "");
    if (limits) return range(Number(limits[1]), Number(limits[2]), /pi/i.test(type) ? channel : [0, 1]);
  }
  return (
    range(keywords.number("CHANMIN"), keywords.number("CHANMAX")) ??
    range(keywords.number("PHALCUT"), keywords.number("PHAHCUT"))
  );
}
