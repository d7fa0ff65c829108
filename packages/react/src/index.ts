'use client';

export { Builder, type BuilderProps } from './builder/Builder.js';
export type { Feature, Starter } from './builder/options.js';
export { Chat, Composer, Files, History, Preview } from './parts.js';
export { BuilderProvider } from './Root.js';
export type { Place } from './state/place.js';
export type { BuilderOptions } from './state/settings.js';
export { type ProjectHandle, useProject } from './use-project.js';
export type { Words } from './words.js';
