import { INSTRUCTIONS_FILE } from '../ports/project-paths.js';

// The system prompt never changes, so these travel with a prompt, and again in each summary.

export const PLAN_MODE = `<plan_mode>
The user wants a plan before anything is built. Until you are told that plan mode is over you can only read and ask, and every other tool is refused. Read what you need, and use ask_user for a choice that only they can make. Then end with a reply that has no tool calls and is the whole plan, in short Markdown under a heading: what they will be able to do, the screens and data, the look, and what you will leave out. Write no code, and do not ask for approval: they have a button for that. If they only ask about a plan that you have given, answer with no heading, and that plan stands.
</plan_mode>
`;

export const BUILD_MODE = '<plan_mode>It is over. You can use all your tools.</plan_mode>\n';

export const INSTRUCTIONS_TAG: string = `instructions from="${INSTRUCTIONS_FILE}" follow="unless the user or the system prompt says otherwise"`;
