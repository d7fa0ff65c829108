import type { Rows } from '../protocol/projects.js';
import type { FlowStep, PressedControl, Trial } from '../protocol/verdict.js';

export type Device = 'desktop' | 'phone';

/** A running app. */
export interface AppAddress {
  projectId: string;
  url: string;
  /** For each request to that origin, and to no other. A `user-agent` among them may go anywhere. */
  headers?: Record<string, string>;
  /** Set if requests with those headers reach a throwaway copy of the app's data, which they may then change. */
  isCopy?: boolean;
  /** What it is made for. */
  device: Device;
}

export interface PageError {
  message: string;
  /** Innermost first, as the browser gives them. Lines and columns count from 1. */
  frames: { url: string; line: number; column: number }[];
}

export interface PageReport {
  /** Such as `/settings?tab=2`. */
  path: string;
  /**
   * `blank` shows nothing, `frozen` never gives up its thread, `unstable` loads and does not stay, and `unreachable` did
   * not load. `slow` reached the deadline, which says nothing of the app.
   */
  fault?: 'blank' | 'frozen' | 'unstable' | 'unreachable' | 'slow';
  errors: PageError[];
  /** What looks wrong and may not be, as sentences that go on from "The page …". */
  doubts?: string[];
  /** The addresses of images that it shows and could not load, but for those on a blocked origin. */
  brokenImages?: string[];
  /** Set on a second report of a page that was sound until it was loaded again, with what it had stored. */
  afterReload?: true;
  /** Set if only the router names it, and no link. */
  unlinked?: true;
  /**
   * Origins that the page asked for code, data or a page, and may not reach. A fault or an error may then be no fault
   * of the app. Blocked images, fonts, styles and media are left out, since they explain neither.
   */
  blocked?: string[];
}

/** A control, and the page as its press left it. */
export interface PressReport extends PageReport, PressedControl {
  /** The controls that were pressed to bring it into view. */
  after: string[];
}

/** A fault in how a page looks or reads, which does not stop it. */
export interface Flaw {
  path: string;
  kind: 'styles' | 'accessibility';
  /** It goes on from "The page …". */
  message: string;
  /** Whether it is so great that the page may be of no use. */
  isGrave?: boolean;
}

export interface Rendering {
  /** The first page, and then the other routes. */
  pages: PageReport[];
  /** Of the first page, as a `data:` URL. */
  thumbnail?: string;
  presses?: PressReport[];
  /** How many controls were found and not pressed. */
  notPressed?: number;
  /** The routes that were shown, by their address or after a press, and those that are known and were not. */
  routes?: { opened: string[]; notReached: string[] };
  flaws?: Flaw[];
  /** The paths on the app's own origin that gave its pages data. */
  dataPaths?: string[];
  /** Whether the app begins with a sign-in that made-up values did not get past. */
  isLocked?: boolean;
  /** Whether the time for all of this ran out first. */
  isCutShort?: boolean;
}

/** How a flow went. */
export interface Replay {
  /** `slow` reached a deadline, and `held` would have changed the user's data. Neither says anything of the app. */
  status: 'passed' | 'failed' | 'slow' | 'held';
  /** The step at which it stopped and what showed instead, or why its steps are not valid. */
  reason?: string;
  errors: PageError[];
  /** As in a `PageReport`. */
  blocked: string[];
  /** The paths that it went to. */
  opened?: string[];
}

export interface ReplayOptions {
  signal: AbortSignal;
  /** Gives the address for another attempt, with none of the data that the last one made. Default: the same. */
  afresh?(): Promise<AppAddress>;
  /** Gives a project's file for an `upload` step, or nothing if there is none. */
  readFile(path: string): Promise<Uint8Array | undefined>;
}

/** What a tool can do with the project's app. */
export interface AppAccess {
  /**
   * Waits until the dev server has the latest writes. Throws what is wrong, in words for the model, if it cannot. With a
   * backend, each address is of a new copy of the data, which lasts until `release` or the step's end.
   */
  ready(): Promise<AppAddress>;
  /** Ends the use of an address. Gives a line for each error of the app's server meanwhile, and for each refusal by its database. */
  release(address: AppAddress): Promise<{ errors: string[]; refusals: string[] }>;
  /** Installs, migrates and starts whatever the latest writes call for. Throws what is wrong, in words for the model. */
  start(): Promise<void>;
  /** Reads the preview's database. */
  query(sql: string, options: { maxRows: number }): Promise<Rows>;
  /** A line for each different error, with its source file and line where they can be found. */
  describe(errors: PageError[]): Promise<string[]>;
  /** Runs the checks of the project's type, and gives what they found, in words for the model. */
  check(): Promise<{ isError: boolean; output: string }>;
  /** Records a use of the app. One that failed keeps the verdict from `working` until it is made good. */
  noteTrial(trial: Trial): Promise<void>;
  /** Saves steps for each later check to replay, and gives their file's path. */
  saveFlow(name: string, steps: FlowStep[]): Promise<string>;
}
