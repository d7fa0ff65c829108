import type { PickReport, PickRequest } from '@buildloop/core/client';
import { type RefObject, useEffect, useEffectEvent, useState } from 'react';
import { useDraft } from '../composer/use-draft.js';
import { useOpenProject } from '../state/project.js';
import { type Picked, pickedIn } from './pick-report.js';

export interface CurrentPick extends Picked {
  /** The checkpoint whose files the app then showed. */
  base?: string;
  isEditing?: boolean;
}

export interface Picker {
  /** Only a preview behind the proxy has the script for it. */
  canPick: boolean;
  isPicking: boolean;
  /** For as long as it is the draft's selection, and is outlined in the app. */
  picked?: CurrentPick;
  /** Opens the box for its text. */
  edit(): void;
  begin(): void;
  end(): void;
}

/** Lets the user pick an element of the app, which then goes with their next prompt. */
export function usePicker(frame: RefObject<HTMLIFrameElement | null>, url: string | undefined): Picker {
  const { projectId, store } = useOpenProject();
  const { selection, setSelection } = useDraft(projectId);
  const [canPick, setCanPick] = useState(false);
  const [state, setState] = useState<'picking' | CurrentPick>();
  const origin = url && new URL(url).origin;
  const post = (request: PickRequest): unknown => origin && frame.current?.contentWindow?.postMessage(request, origin);

  function end(): void {
    setState(undefined);
    post({ type: 'buildloop:stop_picking' });
  }

  const onMessage = useEffectEvent((event: MessageEvent<PickReport | undefined>) => {
    if (event.source !== frame.current?.contentWindow || event.origin !== origin) return;
    const type = event.data?.type;
    if (type === 'buildloop:can_pick') {
      setCanPick(true);
      if (state === 'picking') post({ type: 'buildloop:pick' });
    } else if (type === 'buildloop:pick_cancelled') {
      // A click in the app must not take away what has been typed.
      if (state === 'picking' || !state?.isEditing) setState(undefined);
    } else if (type === 'buildloop:picked' && state === 'picking') {
      // One report for each time that the user asks, so the app cannot add to a prompt by itself.
      const picked = pickedIn(event.data);
      setState({ ...picked, base: store.getSnapshot().checkpointId });
      setSelection(picked.selection);
    }
  });
  const onKeyDown = useEffectEvent(({ key }: KeyboardEvent) => key === 'Escape' && state && end());
  useEffect(() => {
    const listening = new AbortController();
    addEventListener('message', onMessage, listening);
    addEventListener('keydown', onKeyDown, listening);
    return () => listening.abort();
  }, []);

  const picked = typeof state === 'object' ? state : undefined;
  const isSpent = picked !== undefined && picked.selection !== selection;
  const onSpent = useEffectEvent(end);
  useEffect(() => {
    if (isSpent) onSpent();
  }, [isSpent]);

  return {
    ...{ canPick, picked, end },
    isPicking: state === 'picking',
    edit: () => setState(picked && { ...picked, isEditing: true }),
    begin() {
      setState('picking');
      post({ type: 'buildloop:pick' });
      frame.current?.focus();
    },
  };
}
