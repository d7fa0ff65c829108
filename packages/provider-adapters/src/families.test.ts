import { expect, it } from 'vitest';
import { familyOf } from './families.js';

it.each([
  ['claude-sonnet-5-5', true],
  ['anthropic/claude-sonnet-5.5', true],
  ['us-gov.anthropic.claude-haiku-4-5-20251001-v1:0', true],
  ['arn:aws:bedrock:us-east-1:1:inference-profile/us.anthropic.claude-opus-5', true],
  ['databricks-claude-sonnet-5', true],
  ['ft:gpt-4.1:acme', true],
  ['models/gemini-3-pro', true],
  ['hf.co/someone/Qwen3.5-27B-Claude-4.6-Opus-Distilled-GGUF', false],
  ['qwen3-14b-gemini-3-pro-distill', false],
  ['gpt-oss:20b', false],
])("whether %s is its vendor's own is %s", (id, isVendorHosted) => {
  expect(Boolean(familyOf('compatible.chat', id).isVendorHosted)).toBe(isVendorHosted);
});
