import { serve } from "@flarescope/wasm";
import { fullTasks } from "./full-tasks.ts";

serve(fullTasks);
