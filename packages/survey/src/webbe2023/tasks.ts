import { type Column, Network, type NetworkOptions, Table } from "@flarescope/core";

export interface Fit {
  /** Features and `class`. */
  columns: readonly Column[];
  options: NetworkOptions;
}

/** Trains one network on one thread. */
async function fitWebbe2023({ columns, options }: Fit) {
  const network = await Network.train(new Table(columns), "class", { ...options, threads: 1 });
  return { model: network.toJSON(), member: network.training?.members[0] ?? { epochs: [], bestEpoch: 0 } };
}

export const webbe2023Tasks = { fitWebbe2023 };
