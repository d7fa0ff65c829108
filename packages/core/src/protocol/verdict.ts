/** The result of checking an app. */
export interface Verdict {
  /**
   * Whether the app works. `working` means that the checks passed and a browser has used the app. `broken` means that a
   * check found an error. `unverified` means that no error was found, but `warnings` lists something that is in doubt.
   */
  status: 'working' | 'broken' | 'unverified';
  /** The errors that make the app `broken`, each with its file and line if they are known. */
  reasons: string[];
  /** Messages about what could not be checked, followed by problems that do not stop the app, such as type errors. */
  warnings: string[];
  /** The id of the checkpoint that was checked. */
  checkpointId: string;
  /** A screenshot of the app's first page, as a `data:` URL. Set only if a browser opened the page. */
  thumbnail?: string;
  /**
   * The saved flows that were replayed, changed or removed. Absent from a verdict that an older version of Buildloop
   * stored.
   */
  flows?: FlowResult[];
  /**
   * The checks, routes and controls that were tested. Absent from a verdict that an older version of Buildloop stored.
   */
  evidence?: Evidence;
}

/** The result of one saved flow in a verdict. */
export interface FlowResult {
  /** The flow's name. The flow is stored in `.mana/flows/<name>.json`. */
  name: string;
  /** The flow's outcome. `changed` means that the flow did not fail, but its steps have changed since the run began. */
  status: 'passed' | 'failed' | 'changed' | 'removed';
}

/** What the checks tested to reach a verdict. */
export interface Evidence {
  /** The names of the checks that ran to completion, in order. */
  checks: string[];
  /** The app's routes, split by whether a browser opened them. */
  routes: {
    /** The routes that a browser opened. */
    opened: string[];
    /** The routes that the app links to or its router lists, such as `/items/:id`, but that no browser opened. */
    notReached: string[];
  };
  /** The app's controls, such as buttons, split by whether a browser pressed them. */
  controls: {
    /** The controls that a browser pressed, each with its result. */
    pressed: PressedControl[];
    /**
     * The number of controls that were found but not pressed, because they were unreachable or the check reached its
     * limit.
     */
    notPressed: number;
  };
}

/** A control, such as a button, that a browser pressed during the checks. */
export interface PressedControl {
  /** The route of the page that contains the control. */
  path: string;
  /** The control's role and name, such as `button "Add habit"`. */
  label: string;
  /**
   * The result of the press. `at_rest` means that nothing changed and nothing had to, as with a tab that is already
   * selected. `held` means that the control sent a request that would change a server's data. The browser blocked that
   * request, so its effect was not tested.
   */
  status: 'responded' | 'at_rest' | 'no_effect' | 'failed' | 'held';
}

/** One step of a flow: something that a user does or expects to see. */
export interface FlowStep {
  /** What the step does. */
  action: (typeof FLOW_ACTIONS)[number];
  /** The accessible name, label, placeholder or text of the element to use. */
  target?: string;
  /** The ARIA role of the element to use. */
  role?: string;
  /** Which element to use if several match, counting from 1. */
  nth?: number;
  /** The action's argument, such as the text to fill in or the option to select. */
  value?: string;
}

export const FLOW_ACTIONS = [
  'goto',
  'click',
  'fill',
  'select',
  'press',
  'upload',
  'reload',
  'expect',
  'expect_no',
  'as',
  'screenshot',
] as const;

/** A record of the model testing the app in a browser. */
export interface Trial {
  /** The name under which the model wanted to save the steps as a flow. */
  name?: string;
  /** The steps that the model asked the browser to perform. */
  steps: FlowStep[];
  /** The index of the step that failed. Absent if no step failed. */
  failedAt?: number;
}
