import { readFile } from 'node:fs/promises';
import { describe, expect, it } from 'vitest';
import { givenSource } from '../../files/source.js';
import type { WorkspaceFiles } from '../../ports/workspace.js';
import { BuildloopError } from '../../protocol/errors.js';
import { TEMPLATE_FOLDER } from '../../template-folder.js';
import { folderTemplate } from '../../templates/folder-template.js';
import { describeStack } from '../describe.js';
import { profileOf } from '../profile.js';
import { addLayer } from './backend/layer.js';

type Files = Record<string, string>;

async function template(name: string): Promise<Files> {
  const { files } = await folderTemplate(new URL(name, TEMPLATE_FOLDER));
  return Object.fromEntries(files.map(({ path, bytes }) => [path, new TextDecoder().decode(bytes)]));
}
const web = await template('web');
const without = (start: string): Files =>
  Object.fromEntries(Object.entries(web).filter(([path]) => !path.startsWith(start)));

async function told(files: Files): Promise<string> {
  const source = givenSource(Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })));
  const profile = await profileOf(source);
  if (!profile) throw new Error('These files are no app.');
  return describeStack(profile, source, { mayAddBackend: true });
}

describe('what the model is told of a kit', () => {
  it("has each of the template's parts, with its props, defaults and comment", async () => {
    const note = await told(web);
    for (const name of ['AppShell', 'Button', 'LinkButton', 'Dialog', 'ConfirmButton', 'Input', 'Select', 'Textarea'])
      expect(note).toContain(`    ${name}(`);
    expect(note).toMatch(/use-stored\.ts\n +useStored<T>\(key: string.* \/\/ Like useState/);
    expect(note).toContain("layout?: 'top' | 'side' = 'top';");
    expect(note).toContain("keep the tokens' names");
    expect(note).not.toMatch(/read the file|Read its other files/);
  });

  it('is nothing for an earlier project, a folder of that name, or a phone app', async () => {
    for (const files of [without('src/kit/'), without('src/kit/KIT.md'), await template('mobile')])
      expect(await told(files)).not.toMatch(/kit|AppShell/i);
  });

  it('follows the files: a deleted part, a changed one, a new one, and CRLF', async () => {
    const note = await told({
      ...without('src/kit/Dialog'),
      'src/kit/Button.tsx': `${web['src/kit/Button.tsx']}`.replace("'danger'", "'loud'").replaceAll('\n', '\r\n'),
      'src/kit/Tag.tsx': '// export function Gone() {}\nexport default function Tag(props: { hue: number }) {}',
      'src/kit/index.ts': "export * from './Tag';",
    });
    expect(note).not.toMatch(/Dialog|danger|Gone|\r/);
    expect(note).toMatch(
      /'ghost' \| 'loud' = 'primary'.*default Tag\(props: \{ hue: number \}\).*Read its other files/s,
    );
  });

  it('is bounded', async () => {
    const part = `/** ${'Words. '.repeat(200)} */\nexport function Part() {}\n`;
    const many = Object.fromEntries(Array.from({ length: 50 }, (_, index) => [`src/kit/A${index}.tsx`, part]));
    const note = await told({ ...web, ...many, 'src/kit/KIT.md': 'Words. '.repeat(9_000) });
    expect(note.length).toBeLessThan(6_500);
    expect(note).toContain('Read its other files');
  });
});

describe("the sign-in form's controls", () => {
  const CONTROLS = 'src/backend/controls.tsx';
  async function controlsAddedTo(given: Files): Promise<string | undefined> {
    const files = { ...given };
    await addLayer({
      async read(path: string) {
        if (files[path] === undefined) throw new BuildloopError('not_found', path);
        return Buffer.from(files[path]);
      },
      async write(path: string, text: string) {
        files[path] = text;
      },
    } as unknown as WorkspaceFiles);
    return files[CONTROLS];
  }

  it("are the kit's, however it is styled", async () => {
    expect(await controlsAddedTo({ ...web, 'src/kit/Button.css': '' })).toContain("from '../kit/Button'");
  });

  it('are plain ones where the kit is absent or its props may differ', async () => {
    const plain = await readFile(new URL(`backend/${CONTROLS}`, TEMPLATE_FOLDER), 'utf8');
    expect(await controlsAddedTo(without('src/kit/'))).toBe(plain);
    expect(await controlsAddedTo({ ...web, 'src/kit/Field.tsx': 'export {};' })).toBe(plain);
  });
});
