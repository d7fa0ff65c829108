import type { Rows } from '../protocol/projects.js';
import type { FlowStep, PressedControl, Trial } from '../protocol/verdict.js';

/** The kind of screen that an app is designed for. */
export type Device = 'desktop' | 'phone';

/** The address of a running app, for a browser to open. */
export interface AppAddress {
  /** The id of the app's project. */
  projectId: string;
  /** The app's URL. */
  url: string;
  /**
   * Headers to send with each request to the app's origin, and to no other origin. A `user-agent` header is the
   * exception, and may be sent anywhere.
   */
  headers?: Record<string, string>;
  /**
   * Whether requests with `headers` reach a temporary copy of the app's data. If so, the browser may change the data.
   */
  isCopy?: boolean;
  /** The kind of screen that the app is designed for. */
  device: Device;
}

/** An error that a page threw in the browser. */
export interface PageError {
  /** The error's message. */
  message: string;
  /** The stack frames as the browser reports them, innermost first. Lines and columns count from 1. */
  frames: { url: string; line: number; column: number }[];
}

/** What a browser found on one page. */
export interface PageReport {
  /** The page's path, such as `/settings?tab=2`. */
  path: string;
  /**
   * Why the page is unusable, if it is. A `blank` page shows nothing, and a `frozen` page blocks its main thread. An
   * `unstable` page loads but does not stay loaded, and an `unreachable` page did not load. `slow` means that the check
   * timed out, which may not be the app's fault.
   */
  fault?: 'blank' | 'frozen' | 'unstable' | 'unreachable' | 'slow';
  /** The errors that the page threw. */
  errors: PageError[];
  /** Possible problems with the page. Each item completes a sentence that starts with "The page …". */
  doubts?: string[];
  /** The URLs of the images on the page that failed to load, except images from a blocked origin. */
  brokenImages?: string[];
  /**
   * Set on a second report for a page that worked at first, but failed when it was reloaded with the data that it had
   * stored.
   */
  afterReload?: true;
  /** Set if the router lists the page but no link leads to it. */
  unlinked?: true;
  /**
   * The blocked origins from which the page requested code, data or a page. If any are listed, the block may be the
   * cause of the page's `fault` or `errors`. Requests for images, fonts, styles and media are not listed, because they
   * cannot cause either.
   */
  blocked?: string[];
}

/** A control that the browser pressed, and the state of the page after the press. */
export interface PressReport extends PageReport, PressedControl {
  /** The controls that the browser pressed first to reveal this control. */
  after: string[];
}

/** A problem with a page's appearance or accessibility that does not stop the page from working. */
export interface Flaw {
  /** The page's path. */
  path: string;
  /** The category of the problem. */
  kind: 'styles' | 'accessibility';
  /** A description that completes a sentence starting with "The page …". */
  message: string;
  /** Whether the problem is so severe that the page may be unusable. */
  isGrave?: boolean;
}

/** The result of opening an app's pages and pressing their controls. */
export interface Rendering {
  /** The reports for the first page and then for the other routes. */
  pages: PageReport[];
  /** A screenshot of the first page, as a `data:` URL. */
  thumbnail?: string;
  /** The reports for the controls that the browser pressed. */
  presses?: PressReport[];
  /** The number of controls that were found but not pressed. */
  notPressed?: number;
  /** The routes that the browser showed, directly or after a press, and the known routes that it did not reach. */
  routes?: { opened: string[]; notReached: string[] };
  /** The problems with the pages' appearance or accessibility. */
  flaws?: Flaw[];
  /** The paths on the app's own origin from which the pages loaded data. */
  dataPaths?: string[];
  /** Whether the app starts with a sign-in form that the browser could not pass with made-up values. */
  isLocked?: boolean;
  /** Whether time ran out before the browser had tried all pages and controls. */
  isCutShort?: boolean;
}

/** The result of replaying a flow. */
export interface Replay {
  /**
   * The flow's outcome. `slow` means that the replay timed out. `held` means that the replay was stopped because it
   * would have changed the user's data. Neither status shows whether the app works.
   */
  status: 'passed' | 'failed' | 'slow' | 'held';
  /** The step at which the flow stopped and what the page showed instead, or the reason that the steps are invalid. */
  reason?: string;
  /** The errors that the pages threw during the replay. */
  errors: PageError[];
  /** The blocked origins from which the pages requested code, data or a page. */
  blocked: string[];
  /** The paths that the flow visited. */
  opened?: string[];
}

/** Options for `AppBrowser.replay()`. */
export interface ReplayOptions {
  /** A signal that aborts the replay. */
  signal: AbortSignal;
  /**
   * Returns the address to use for another attempt, without the data that the previous attempt created. If you omit
   * this callback, each attempt uses the same address.
   */
  afresh?(): Promise<AppAddress>;
  /** Returns a project file's bytes for an `upload` step, or `undefined` if the file does not exist. */
  readFile(path: string): Promise<Uint8Array | undefined>;
}

/** The methods with which a tool can use the project's running app. */
export interface AppAccess {
  /**
   * Waits until the dev server serves the latest files, and returns the app's address. If the app cannot be served,
   * throws an error whose message is written for the model. For an app with a backend, each address uses a new copy of
   * the data, which exists until you call `release()` or the step ends.
   */
  ready(): Promise<AppAddress>;
  /**
   * Releases an address from `ready()`. Returns one line for each error that the app's server had in the meantime, and
   * one line for each statement that the app's database rejected.
   */
  release(address: AppAddress): Promise<{ errors: string[]; refusals: string[] }>;
  /**
   * Installs dependencies, applies migrations and starts the dev server, as the latest files require. On failure,
   * throws an error whose message is written for the model.
   */
  start(): Promise<void>;
  /** Runs a read-only query on the preview's database. */
  query(sql: string, options: { maxRows: number }): Promise<Rows>;
  /** Returns one line for each distinct error, with the source file and line if they can be found. */
  describe(errors: PageError[]): Promise<string[]>;
  /** Runs the checks of the project's type, and returns their findings as text for the model. */
  check(): Promise<{ isError: boolean; output: string }>;
  /**
   * Records that the model tested the app. If the test failed, the verdict cannot be `working` until the failure is
   * fixed.
   */
  noteTrial(trial: Trial): Promise<void>;
  /** Saves steps as a flow that every later check replays, and returns the path of the flow's file. */
  saveFlow(name: string, steps: FlowStep[]): Promise<string>;
}
