import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll } from 'vitest';
import { has } from './needs.js';
import { freePort, onPath, tethered } from './programs.js';
import { tinyModel } from './tiny-model.js';

const program = process.env.LLAMA_SERVER ?? onPath('llama-server');

/** For `describe.runIf`. */
export const withLlama = has('llama.cpp (llama-server on the PATH, or named by LLAMA_SERVER)', program);

/** A chat template with tools. Like Ministral's, it refuses two user messages with no plain reply between them. */
const TEMPLATE = `{%- set turn = namespace(is_users=true) %}
{%- if tools %}<|turn|>tools
{% for tool in tools %}{{ tool | tojson }}
{% endfor %}Call one as <tool_call>{"name": ..., "arguments": ...}</tool_call><|end|>
{% endif %}
{%- for message in messages %}
{%- if message.role == 'user' or (message.role == 'assistant' and not message.tool_calls) %}
{%- if STRICT and (message.role == 'user') != turn.is_users %}{{ raise_exception('Conversation roles must alternate.') }}{% endif %}
{%- set turn.is_users = message.role != 'user' %}
{%- endif %}<|turn|>{{ message.role }}
{{ message.content or '' }}
{%- for call in message.tool_calls or [] %}<tool_call>{"name": "{{ call.function.name }}", "arguments": {{ call.function.arguments | tojson }}}</tool_call>
{%- endfor %}<|end|>
{% endfor %}
{%- if add_generation_prompt %}<|turn|>assistant
{% endif %}`;

/** Call it in a `describe`. A real server on a tiny random model starts on first use, and stops after those tests. */
export function useLlama({ window = 32_768, strictRoles = false } = {}): () => Promise<string> {
  let starting: ReturnType<typeof start> | undefined;
  afterAll(async () => (await starting?.catch(() => {}))?.stop());
  return async () => {
    starting ??= start(window, TEMPLATE.replace('STRICT', String(strictRoles)));
    return (await starting).baseURL;
  };
}

async function start(window: number, template: string) {
  const folder = await mkdtemp(join(tmpdir(), 'buildloop-llama-'));
  await writeFile(join(folder, 'tiny.gguf'), tinyModel());
  await writeFile(join(folder, 'template.jinja'), template);
  const port = await freePort();
  const flags = `-m tiny.gguf --jinja --chat-template-file template.jinja --host 127.0.0.1 --port ${port} -c ${window} -np 1 -t 1`;
  const child = spawn(...tethered(program, flags.split(' ')), { cwd: folder });
  const closed = once(child, 'close').finally(() => rm(folder, { recursive: true }));
  let log = '';
  const ready = new Promise((resolve) => {
    for (const output of [child.stdout, child.stderr])
      output.setEncoding('utf8').on('data', (text) => {
        log = log.slice(-4_000) + text;
        if (log.includes('is listening on')) resolve(true);
      });
  });
  if (!(await Promise.race([ready, closed.then(() => false)]))) throw new Error(`llama.cpp did not start:\n${log}`);
  return {
    baseURL: `http://127.0.0.1:${port}/v1`,
    async stop() {
      child.stdin.destroy();
      await closed;
    },
  };
}
