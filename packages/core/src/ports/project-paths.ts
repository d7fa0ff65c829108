/** The model's notes to itself, which it is shown with every prompt. */
export const MEMORY_FILE = '.mana/memory.md';

/** The user's standing instructions, which the model is shown with every prompt. */
export const INSTRUCTIONS_FILE = 'AGENTS.md';

/** Holds tool output that was too long for the model. It is not part of the project's source. */
export const OUTPUT_FOLDER = '.mana/output';
