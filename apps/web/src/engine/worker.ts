import { serve } from "@flarescope/wasm";
import { tasks } from "./tasks.ts";

serve(tasks);
