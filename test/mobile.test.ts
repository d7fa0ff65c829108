import { once } from 'node:events';
import { connect } from 'node:net';
import { loadTemplate, mobileProject, Orchestrator } from '@buildloop/core';
import { scriptedModel } from '@buildloop/core/testing';
import { localSandbox } from '@buildloop/sandbox-local';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { prompt } from '../packages/core/test/projects.js';
import { lastWords, scriptedBuilder } from '../packages/core/test/runs.js';
import { openPage } from './support/browser.js';
import { bestIsolation, chromiumPath } from './support/machine.js';
import { has } from './support/needs.js';
import { bash, edit, sandboxRoot, write } from './support/real-project.js';
import { serveSites } from './support/sites.js';

const HOME_PATH = 'src/app/(tabs)/index.tsx';
const HOME = `import { router } from 'expo-router';
import { useState } from 'react';
import { Pressable, Text } from 'react-native';
import { Screen } from '@/components/Screen';
import { useStored } from '@/lib/use-stored';

export default function Home() {
  const [taps, setTaps] = useState(0);
  const [cups, setCups] = useStored('cups', 0);
  function drink() {
    setTaps(taps + 1);
    setCups((before) => before + 2);
  }
  return (
    <Screen>
      <Pressable role="button" onPress={drink}>
        <Text testID="count">Cafés: {taps} taps, {cups} cups</Text>
      </Pressable>
      <Text onPress={() => router.push('/cup/mocha')}>Open the mocha</Text>
    </Screen>
  );
}
`;
const CUP = `import { useLocalSearchParams } from 'expo-router';
import { Text } from 'react-native';
import { useStored } from '@/lib/use-stored';

export default function Cup() {
  const { id } = useLocalSearchParams<{ id: string }>();
  const [cups] = useStored('cups', 0);
  return <Text testID="cup">{cups} cups of {id}</Text>;
}
`;
/** A screen goes, with what it imports, while Metro is still compiling it. The project is sound all the while. */
const DELETE_IN_MID_BUILD = `echo 'export const size = 1;' > src/lib/size.ts &&
{ echo "import '@/lib/size'; export default () => null;"; seq -f 'export const n%g = () => [1, 2, 3];' 8000; } > slow &&
mv slow src/app/slow.tsx && sleep 1 && rm src/app/slow.tsx src/lib/size.ts`;
const install = (packages: string[], dev?: boolean) => ({ name: 'install_packages', input: { packages, dev } });

describe('the mobile template', () => {
  it('pins each package, names no registry, and has the files that the model is shown', async () => {
    const { files } = await loadTemplate(mobileProject);
    const text = (name: string) => Buffer.from(files.find(({ path }) => path === name)?.bytes ?? []).toString();
    const { dependencies, devDependencies } = JSON.parse(text('package.json'));

    for (const version of Object.values({ ...dependencies, ...devDependencies })) expect(version).toMatch(/^[\d.]+$/);
    expect(JSON.parse(text('package-lock.json')).packages['']).toMatchObject({ dependencies, devDependencies });
    expect(text('package-lock.json')).not.toContain('"resolved"');
    const { builder, model } = scriptedBuilder([{ text: 'Done.' }]);
    await (await builder.send({ projectId: 'app', type: 'mobile', prompt: 'Go' })).result;
    const [stack] = /<stack>.*<\/stack>/s.exec(lastWords(model.requests[0])) ?? [];
    expect(stack).toContain(`Expo SDK ${Number.parseInt(dependencies.expo, 10)},`);
    const named = (mobileProject.prompt + stack).match(/src\/[\w/()]+\.tsx?/g) ?? [];
    expect(files.map(({ path }) => path)).toEqual(expect.arrayContaining([...mobileProject.keyFiles, ...named]));
  });
});

describe.runIf(has('Chromium', chromiumPath))('a mobile project', { timeout: 900_000 }, () => {
  // One story, since each project is a large copy and each start of Metro takes seconds.
  it('previews, navigates, updates in place under CI, installs what fits the SDK, and is published', async () => {
    vi.stubEnv('CI', 'true');
    onTestFinished(() => void vi.unstubAllEnvs());
    const model = scriptedModel([
      { calls: [bash('npm run typecheck')] },
      { text: 'What shall I build?' },
      {
        calls: [
          write('src/app/cup/[id].tsx', CUP),
          write(HOME_PATH, HOME),
          { name: 'delete_file', input: { path: 'src/app/tips.tsx' } },
          bash('npm run typecheck'),
        ],
      },
      { text: 'The counter is ready.' },
      { calls: [edit(HOME_PATH, 'Cafés', 'Tisanes'), edit(HOME_PATH, 'Tisanes', 'Thés')] },
      { text: 'It counts tea now.' },
      { calls: [install(['clsx@999.0.0'])] },
      { text: 'There is no such version.' },
      {
        calls: [
          install(['expo-haptics']),
          install(['@types/semver@7'], true),
          edit(HOME_PATH, 'import { router }', "import * as Haptics from 'expo-haptics';\nimport { router }"),
          edit(HOME_PATH, 'Open the mocha', 'Open the {Haptics.ImpactFeedbackStyle.Light} mocha'),
        ],
      },
      { text: 'Installed.' },
      { calls: [edit(HOME_PATH, '</Screen>', '</Scream>')] },
      { text: 'Broken.' },
      { calls: [edit(HOME_PATH, '</Scream>', '</Screen>')] },
      { text: 'Fixed.' },
      { calls: [bash(DELETE_IN_MID_BUILD), edit(HOME_PATH, 'Open the', 'Taste the')] },
      { text: 'Tidied.' },
    ]);
    const builder = new Orchestrator({
      models: { default: model },
      sandbox: localSandbox({
        root: await sandboxRoot(),
        isolation: bestIsolation,
        env: { CI: 'true', GITHUB_ACTIONS: 'true' },
      }),
      secrets: () => ({ CI: '1' }),
      checks: false,
    });
    onTestFinished(() => builder.close());
    async function send(text: string) {
      const { events, ...result } = await prompt(builder, { projectId: 'app', type: 'mobile', prompt: text });
      const results = events.filter((event) => event.type === 'tool_result');
      const failures = results.filter(({ isError }) => isError).map(({ output }) => output);
      const preview = events.findLast(({ type }) => type === 'preview_url' || type === 'preview_failed');
      return { ...result, results, failures, preview, url: preview?.url };
    }
    const stored = async (path: string) => Buffer.from(await builder.readFile('app', path)).toString();

    const first = await send('Hello');
    expect(first).toMatchObject({ status: 'completed', failures: [], changedFiles: [] });
    // By now a checkpoint would hold whatever the start had added or rewritten.
    const { files } = await loadTemplate(mobileProject);
    expect((await builder.files.list('app')).map(({ path }) => path)).toEqual(files.map(({ path }) => path));
    for (const { path, bytes } of files) expect(await stored(path)).toBe(Buffer.from(bytes).toString());
    expect(model.requests[0].system).toBe(mobileProject.prompt);
    // Linux routes all of 127/8 to loopback, so a server on every address would answer there.
    if (process.platform === 'linux')
      await expect(once(connect(Number(new URL(first.url).port), '127.0.0.2'), 'connect')).rejects.toThrow('REFUSED');

    const { page, errors } = await openPage(first.url);
    await page.setViewportSize({ width: 390, height: 844 });
    await page.getByText('How to ask').click();
    await page.getByText('Say who it is for').waitFor();
    await page.goBack();
    await page.getByRole('tab', { name: 'Ideas' }).click();
    await page.getByText('Ideas to try').waitFor();
    await page.getByRole('tab', { name: 'Home' }).click();

    const second = await send('Count my coffees');
    expect(second).toMatchObject({
      failures: [],
      changedFiles: [HOME_PATH, 'src/app/cup/[id].tsx', 'src/app/tips.tsx'],
    });
    const count = () => page.getByTestId('count').textContent();
    await page.getByTestId('count').click();
    await page.getByText('Open the mocha').click();
    await expect.poll(() => page.getByTestId('cup').textContent()).toBe('2 cups of mocha');
    await page.goBack();
    await page.getByTestId('count').click();
    await expect.poll(count).toBe('Cafés: 2 taps, 4 cups');
    await page.evaluate('window.sameDocument = true');

    await send('Tea instead');
    await expect.poll(count).toBe('Thés: 2 taps, 4 cups');
    expect(await page.evaluate('window.sameDocument')).toBe(true);
    expect(errors).toEqual([]);

    const failed = await send('Add a package');
    expect(failed).toMatchObject({ failures: [expect.stringContaining('No matching version')], changedFiles: [] });

    const added = await send('Add haptics');
    expect(added.failures).toEqual([]);
    expect(added.results[0].output).toMatch(/^Installed expo-haptics@57\./);
    expect(JSON.parse(await stored('package.json'))).toMatchObject({
      dependencies: { 'expo-haptics': expect.stringMatching(/^~57\./) },
      devDependencies: { '@types/semver': '7' },
    });
    // The server has restarted, and the open page must find it again. Only what was stored is left of the state.
    expect(added.preview).toMatchObject({ type: 'preview_url', url: first.url });
    await page.getByText('Open the light mocha').waitFor();
    await expect.poll(count).toBe('Thés: 0 taps, 4 cups');

    await send('Break it');
    const bundle = await page.locator('script[src*=".bundle"]').evaluate((script: HTMLScriptElement) => script.src);
    await expect.poll(async () => (await fetch(bundle)).status).toBe(500);
    await page.reload();
    expect(await page.getByTestId('count').count()).toBe(0);
    await send('Fix it');
    await expect.poll(count).toBe('Thés: 0 taps, 4 cups');

    const logo = (size: number) => `<svg xmlns="http://www.w3.org/2000/svg" width="${size}" height="9"/>`;
    await builder.files.write('app', 'public/logo.svg', logo(10));
    expect(await page.evaluate("fetch('/logo.svg').then((reply) => reply.text())")).toBe(logo(10));
    await Promise.all([page.waitForEvent('load'), builder.files.write('app', 'public/logo.svg', logo(20))]);
    await expect.poll(count).toBe('Thés: 0 taps, 4 cups');

    // The page above left during an update, and its successor must still get the next one.
    // This comes last, since a change of routes may reload the page.
    await send('Tidy up');
    await page.getByText('Taste the light mocha').waitFor();
    expect(errors.filter((error) => /size|slow/.test(error))).toEqual([]);

    const site = (await serveSites(builder)).sites.urlOf((await builder.releases.publish('app')).slug);
    const broken: string[] = [];
    // Some static hosts skip a folder named node_modules.
    const isSound = (response) =>
      (response.status() < 400 || /favicon/.test(response.url())) && !response.url().includes('node_modules');
    page.on('response', (response) => isSound(response) || broken.push(response.url()));
    await page.goto(`${site}/cup/mocha`);
    await page.getByText('0 cups of mocha').waitFor();
    await page.goto(site, { waitUntil: 'networkidle' });
    await expect.poll(count).toBe('Thés: 0 taps, 0 cups');
    expect(broken).toEqual([]);
    expect(await page.evaluate('[...document.fonts].map(({ status }) => status)')).toEqual(['loaded']);
  });
});
