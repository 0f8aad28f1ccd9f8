import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Explorer } from "../state/explorer.ts";

export const ExplorerContext = createContext<Explorer | undefined>(undefined);

export function useExplorer(): Explorer {
  return useContext(ExplorerContext) as Explorer;
}
