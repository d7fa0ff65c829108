// What the script in `in-page/` offers in each page. A page can change anything that the script calls, so each answer is checked.
import { z } from 'zod';

export interface View {
  /** Whether the document has been read to its end. */
  isParsed: boolean;
  hasContent: boolean;
  /** Whether it shows a spinner or the like. */
  looksBusy: boolean;
  /** Whether that is about all that it shows, and no timer is due to change it. */
  isStalled: boolean;
  /** Whether its router has said that it has nothing for this address. */
  lacksRoute: boolean;
  /** A hash of what it has in localStorage, or 0 if that is empty. */
  stored: number;
  /** Whether an animation that will end is running. */
  isAnimating: boolean;
  /** Whether its thread has been free at some time since the last look. */
  hasIdled: boolean;
  /** Changes with the page's elements and text. */
  fingerprint: number;
  /** Until the last timer that is worth waiting for. */
  timerWaitMs: number;
  links: string[];
  /** What a loader or an action of React Router's has thrown, which the router shows and does not log. */
  routeError: string;
  /** What Vite's error overlay says. */
  overlay: string;
}

/** What an action can change without the accessibility tree showing it. Each number is a hash. */
export interface HiddenState {
  markup: number;
  text: number;
  storage: number;
  scroll: number;
  hasCanvas: boolean;
  /** Why the browser refused a form, if it has since the last reading. */
  refusal: string;
  /** What it has done outside the page since the last reading. */
  effect: string;
}

/** Something that a user can press. Those that are alike, as in the rows of a list, count as one. */
export interface Control {
  /** The same in any load of the page. */
  key: string;
  /** The same for controls that are in the same place and run the same code. */
  kind: string;
  /** The same for those that stand side by side. */
  group: string;
  name: string;
  /** How it is worked. */
  use: 'click' | 'submit' | 'type' | 'choose';
  count: number;
  /** Where it leads, if it is a link. */
  href?: string;
  /** Whether it may rightly change nothing that can be seen, as a chosen tab does. */
  mayRest: boolean;
  /** Whether it is likely to take other controls away, as "Delete all" and "Cancel" do. */
  clearsUp: boolean;
  /** Whether it sends a password. */
  signsIn: boolean;
}

/** What a page at rest offers, and what is missing from it. */
export interface Survey {
  controls: Control[];
  /** The keys of those that are left out, since there are so many of their kind. */
  passedOver: string[];
  /** What lies over its controls, if it has some and none can be reached. */
  cover?: string;
  brokenImages: string[];
  /** Whether it shows a header or a tab bar, and nothing else. */
  isHollow: boolean;
}

export interface Classes {
  /** How many different ones the page uses, and those that no rule names. */
  all: { used: number; unknown: string[] };
  /** The same, of those that are named like Tailwind's. */
  utilities: { used: number; unknown: string[] };
  /** The paddings that a stronger rule sets to nothing, if none has any effect. */
  overridden: string[];
}

export interface Probe {
  /** Timers set for longer than `maxTimerMs` are ignored. */
  view(maxTimerMs: number): View;
  state(): HiddenState;
  survey(): Survey;
  /** The addresses that React Router knows, with `:name` for a parameter. */
  routes(): string[];
  classes(): Classes;
  /** Describes what sticks out furthest to the right of the screen, or is empty. Only if `evenIfCut` need the page not scroll. */
  overflow(evenIfCut: boolean): string;
  /** Fills the fields that go with a control, scrolls to it, and gives its place, or null. `last` takes the last that is alike. */
  aim(key: string, last: boolean): Promise<{ x: number; y: number } | null>;
  /** Starts to watch for what an action does. Until `release`, the page's clocks stand still, and older timers are ignored. `withState` counts a change of React's state that does not show. */
  watch(withState: boolean): Promise<true>;
  /** Types in, or chooses from, the control that was aimed at. */
  operate(): Promise<true>;
  hasResponded(): boolean;
  release(): true;
}

export type Answer<Name extends keyof Probe> = Awaited<ReturnType<Probe[Name]>>;

const flag = z.boolean();
const short = z.string().max(2_000);
const some = z.array(short).max(300);
const tally = z.object({ used: z.int(), unknown: some });

export const ANSWERS: { [Name in keyof Probe]: z.ZodType<Answer<Name>> } = {
  view: z.object({
    ...{ isParsed: flag, hasContent: flag, looksBusy: flag, isStalled: flag, lacksRoute: flag },
    ...{ stored: z.number(), isAnimating: flag, hasIdled: flag },
    fingerprint: z.number(),
    timerWaitMs: z.number().min(0),
    links: z.array(z.string()),
    routeError: short,
    overlay: short,
  }),
  state: z.object({
    ...{ markup: z.number(), text: z.number(), storage: z.number(), scroll: z.number() },
    ...{ hasCanvas: flag, refusal: z.string(), effect: short },
  }),
  survey: z.object({
    controls: z
      .array(
        z.object({
          ...{ key: short, kind: short, group: short, name: short, href: short.optional() },
          use: z.enum(['click', 'submit', 'type', 'choose']),
          count: z.int(),
          mayRest: flag,
          clearsUp: flag,
          signsIn: flag,
        }),
      )
      .max(300),
    passedOver: some,
    cover: short.optional(),
    brokenImages: some,
    isHollow: flag,
  }),
  routes: some,
  classes: z.object({ all: tally, utilities: tally, overridden: some }),
  overflow: short,
  aim: z.object({ x: z.number(), y: z.number() }).nullable(),
  watch: z.literal(true),
  operate: z.literal(true),
  hasResponded: flag,
  release: z.literal(true),
};
