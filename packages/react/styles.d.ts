// TypeScript checks an import of the style sheet too.
export {};
