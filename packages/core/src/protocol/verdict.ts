/** What the checks made of an app. */
export interface Verdict {
  /** `working` is only for an app that a browser has used. `unverified` has no known fault, and `warnings` says what is in doubt. */
  status: 'working' | 'broken' | 'unverified';
  /** Why it is `broken`, each with its file and line where they are known. */
  reasons: string[];
  /** What could not be checked, and then what does not stop the app, such as type errors. */
  warnings: string[];
  /** The files that were checked. */
  checkpointId: string;
  /** The first page, as a `data:` URL, if a browser ran it. */
  thumbnail?: string;
  /** The saved flows that were replayed, changed or removed, by name. Absent from a verdict that an earlier release stored. */
  flows?: FlowResult[];
  /** What was tried. Absent from a verdict that an earlier release stored. */
  evidence?: Evidence;
}

export interface FlowResult {
  /** Its file is `.mana/flows/<name>.json`. */
  name: string;
  /** `changed` has not failed, but its steps are not those that the run began with. */
  status: 'passed' | 'failed' | 'changed' | 'removed';
}

export interface Evidence {
  /** The names of the checks that ran to their end, in order. */
  checks: string[];
  /** `notReached` are those that the app links to or its router lists, such as `/items/:id`, and no browser showed. */
  routes: { opened: string[]; notReached: string[] };
  /** `notPressed` counts the controls that were found and left, since they were out of reach or past the budget. */
  controls: { pressed: PressedControl[]; notPressed: number };
}

export interface PressedControl {
  /** The route that it is on. */
  path: string;
  /** Such as `button "Add habit"`. */
  label: string;
  /**
   * `at_rest` changed nothing and need not, as a chosen tab. `held` sent a request that would change a server's data. That
   * was stopped, so what follows from it was not seen.
   */
  status: 'responded' | 'at_rest' | 'no_effect' | 'failed' | 'held';
}

/** One thing that a user does or looks for. */
export interface FlowStep {
  action: (typeof FLOW_ACTIONS)[number];
  /** The element's accessible name, label, placeholder or text. */
  target?: string;
  /** Its ARIA role. */
  role?: string;
  /** Which one, counting from 1, when several match. */
  nth?: number;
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

/** One use of the app by the model. */
export interface Trial {
  /** The name that it was to be saved under. */
  name?: string;
  steps: FlowStep[];
  /** The index of the step that failed, if one did. */
  failedAt?: number;
}
