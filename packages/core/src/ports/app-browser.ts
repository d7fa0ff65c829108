export type Device = 'desktop' | 'phone';

/** A running app. */
export interface AppAddress {
  url: string;
  /** For each request to that origin, and to no other. */
  headers?: Record<string, string>;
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
  /** `blank` shows nothing, `frozen` never gives up its thread, `unstable` loads and does not stay, and `unreachable` did not load. */
  fault?: 'blank' | 'frozen' | 'unstable' | 'unreachable';
  errors: PageError[];
  /** What looks wrong and may not be, as sentences that go on from "The page …". */
  doubts?: string[];
  /** Set on a second report of a page that was sound until it was loaded again, with what it had stored. */
  afterReload?: true;
  /**
   * Origins that the page asked for code, data or a page, and may not reach. A fault or an error may then be no fault
   * of the app. Blocked images, fonts, styles and media are left out, since they explain neither.
   */
  blocked?: string[];
}

export interface Rendering {
  /** The first page, and then those that it leads to. */
  pages: PageReport[];
  /** Of the first page, as a `data:` URL. */
  thumbnail?: string;
}

/** What a tool can do with the project's app. */
export interface AppAccess {
  /** Waits until the dev server has the latest writes. Throws what is wrong, in words for the model, if it cannot. */
  ready(): Promise<AppAddress>;
  /** A line for each different error, with its source file and line where they can be found. */
  describe(errors: PageError[]): Promise<string[]>;
  /** Runs the checks of the project's type, and gives what they found, in words for the model. */
  check(): Promise<{ isError: boolean; output: string }>;
}
