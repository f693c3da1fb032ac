import { SchoolProvider } from "./auth/oidc/provider.ts";
import { Catalogue } from "./catalogue/catalogue.ts";
import type { Assistant } from "./jobs/assistant.ts";
import { GradingProcess } from "./jobs/process.ts";
import type { Queue } from "./jobs/queue.ts";
import type { Log } from "./log.ts";
import type { Database } from "./store/tables.ts";

/** What every request works with. */
export interface Site extends Log {
  database: Database;
  catalogue: Catalogue;
  queue: Queue;
  grading: GradingProcess;
  assistant: Assistant;

  /** Where people reach it, without a slash at the end. */
  address: string;
  /** Sets its cookies apart from those of another site on the same host. */
  id: string;
  hasWeakSandbox: boolean;
  /** Set where people sign in with the school's own accounts. */
  school?: SchoolProvider;
  /** Aborts when the site begins to stop. */
  stopping: AbortSignal;
  /** Wipes what deleted rows left behind. */
  scrub: () => Promise<void>;
}
