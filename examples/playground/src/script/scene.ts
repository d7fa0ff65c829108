import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import type { ScriptedCall, ScriptedReply } from '@buildloop/core/testing';
import type { Suggestion } from '../api.js';
import { SAMPLES_FOLDER } from '../folders.js';
import type { Turn } from './turn.js';

/** One prompt that the script can answer. */
export interface Scene extends Suggestion {
  /** A file that the project must have, and which is read before a plan is made. */
  needs: string;
  plan: string;
  nextStep(turn: Turn): ScriptedReply;
}

/** A call that writes a file of a sample. */
export function writeSample(sample: string, path: string, change = (text: string): string => text): ScriptedCall {
  return {
    name: 'write_file',
    input: { path, content: change(readFileSync(join(SAMPLES_FOLDER, sample, path), 'utf8')) },
  };
}

export function read(path: string): ScriptedCall {
  return { name: 'read_file', input: { path } };
}

export function insertBefore(path: string, anchor: string, text: string): ScriptedCall {
  return { name: 'edit_file', input: { path, old_string: anchor, new_string: text + anchor } };
}

/** A call that takes one of a sample's flows, and saves it. */
export function saveFlow(sample: string, name: string): ScriptedCall {
  const { steps } = JSON.parse(readFileSync(join(SAMPLES_FOLDER, sample, '.mana/flows', `${name}.json`), 'utf8'));
  return { name: 'use_app', input: { steps, save_as: name } };
}
