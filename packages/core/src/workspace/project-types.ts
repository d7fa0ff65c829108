import { BuildloopError } from '../protocol/errors.js';
import type { ProjectType } from './project-type.js';
import { webProject } from './web.js';

const PROJECT_TYPES: ProjectType[] = [webProject];

export function projectTypeNamed(name = 'web'): ProjectType {
  const type = PROJECT_TYPES.find((candidate) => candidate.name === name);
  if (type) return type;
  const known = PROJECT_TYPES.map((candidate) => candidate.name).join(', ');
  throw new BuildloopError('invalid_input', `There is no project type "${name}". Use one of: ${known}.`);
}
