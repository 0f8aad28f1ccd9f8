/** Where to look a source up: by position if it has one, otherwise by name. */
export function skyLinks(raDegrees: number, decDegrees: number, object: string): { name: string; href: string }[] {
  const link = (name: string, address: string, query: Record<string, string>) => ({
    name,
    href: `${address}?${Object.entries(query)
      .map(([key, value]) => `${key}=${encodeURIComponent(value)}`)
      .join("&")}`,
  });
  const esaSky = (target: string) =>
    link("ESASky", "https://sky.esa.int/esasky/", { target, fov: "0.05", sci: "true" });
  if (Number.isNaN(raDegrees + decDegrees)) {
    if (!object) return [];
    return [
      link("SIMBAD", "https://simbad.cds.unistra.fr/simbad/sim-id", { Ident: object }),
      link("NED", "https://ned.ipac.caltech.edu/byname", { objname: object }),
      esaSky(object),
    ];
  }
  const ra = raDegrees.toFixed(6);
  const dec = (decDegrees < 0 ? "" : "+") + decDegrees.toFixed(6);
  return [
    link("SIMBAD", "https://simbad.cds.unistra.fr/simbad/sim-coo", {
      Coord: `${ra} ${dec}`,
      Radius: "15",
      "Radius.unit": "arcsec",
    }),
    link("NED", "https://ned.ipac.caltech.edu/conesearch", {
      search_type: "Near Position Search",
      in_csys: "Equatorial",
      in_equinox: "J2000",
      ra: `${ra}d`,
      dec: `${dec}d`,
      radius: "0.25",
    }),
    esaSky(`${ra} ${dec}`),
  ];
}
