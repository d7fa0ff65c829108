import type { PageReport } from '@buildloop/core';
import type { Outcome } from '../page/load.js';
import type { Survey } from '../page/probe.js';
import type { Tab } from '../page/tab.js';
import { pathOf } from './routes.js';

/** An address that holds what was typed in a field. */
const MADE_UP = /maple|\/(?:3|12)$/i;

/** A page as a load or a press left it. Only one that is at rest and sound has a survey. */
export interface Sight extends Outcome {
  survey?: Survey;
}

export function isSound({ fault, errors }: Pick<PageReport, 'fault' | 'errors'>): boolean {
  return !fault && errors.length === 0;
}

/** Adds what the page has thrown, and surveys it if all is well. */
export async function sightOf(tab: Tab, outcome: Outcome): Promise<Sight> {
  const canSurvey = outcome.view && isSound(outcome) && tab.errors.list().length === 0;
  const survey = canSurvey ? await tab.ask('survey') : undefined;
  return { ...outcome, survey };
}

export function reportOf(
  tab: Tab,
  url: string,
  { fault, errors, view, survey }: Sight,
  afterAction = false,
): PageReport {
  const { traffic, confinement } = tab;
  const isOwn = (address: string): boolean => !(afterAction && MADE_UP.test(address));
  const brokenImages = (survey?.brokenImages ?? [])
    .filter((image) => URL.canParse(image) && !confinement.blockedOrigin(image) && isOwn(image))
    .map((image) => image.replace(confinement.appOrigin, ''));
  // Such as a background, a picture that the app hides when it fails, or an API that is not there.
  const missing = [...traffic.missing].find(
    (what) => isOwn(what) && !(brokenImages.length > 0 && what.startsWith('the image')),
  );
  traffic.missing.clear();
  const doubts = [
    view?.lacksRoute && 'matches no route of the router.',
    view?.isStalled && !traffic.awaits('data') && 'shows only that it is loading, and has nothing to wait for.',
    survey?.isHollow && !view?.lacksRoute && 'shows only a header or a bar, over an empty screen.',
    survey?.cover && !afterAction && `has controls, but ${survey.cover} lies over them all.`,
    missing && `asks for ${missing}, which its server does not have.`,
  ].filter((doubt) => typeof doubt === 'string');
  const blocked = traffic.neededOrigins({ afterAction });
  return {
    path: pathOf(url),
    ...(fault && { fault }),
    errors: [...tab.errors.list(), ...errors],
    ...(doubts.length > 0 && { doubts }),
    ...(brokenImages.length > 0 && { brokenImages }),
    ...(blocked.length > 0 && { blocked }),
  };
}
