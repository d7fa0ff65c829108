import { describe, expect, it } from 'vitest';
import { skipDevServer } from './skip-dev-server.js';

describe('skipDevServer', () => {
  it.each([
    'npm run dev',
    'pnpm dev &',
    'cd x && npx vite',
    'expo start',
    'npm run -s dev',
    'npm run -s serve',
    'npm --prefix app run dev -- --host 0.0.0.0',
    'pnpm -w dev',
    'pnpm --filter web exec vite',
    'yarn workspace web dev',
    'bun run dev',
    'npm run "dev"',
    'npm run \\\n  dev',
    'nohup npm run dev > log 2>&1 &',
    'PORT=3000 npm start',
    'env -u CI PORT=3000 yarn start',
    'timeout 5 npx vite --port 3000',
    'timeout -s KILL 5s npm run dev || true',
    'npm run dev | head',
    'npm run dev 2>&1 | tee log | head -20',
    '(cd app; npm run dev) & sleep 3',
    'time npx -y vite@latest dev',
    'npx expo start --web',
    'npx next dev',
    './node_modules/.bin/vite',
    'node node_modules/vite/bin/vite.js',
    'node --run dev',
    'bash -lc "npm run dev"',
    "setsid sh -e -c 'cd app && npm start' &",
    'eval "npm run dev"',
    '# start it\nnpm run dev\n',
    'pkill -f vite; sleep 1; npm run dev',
    'killall -9 node',
    'pkill -f "vite --host"',
    'pkill -f "node.*"',
  ])('leaves nothing to run of %j', (script) => {
    expect(skipDevServer(script)).toEqual({ skipped: true, rest: undefined });
  });

  it.each([
    ['npm run dev > log 2>&1 & sleep 1; cat log', 'true > log 2>&1 & sleep 1; cat log'],
    ['kill $(pgrep -f vite)', 'kill $(true)'],
    ['npm install && npm run dev', 'npm install && true'],
    ['echo "😀"; npm run dev & sleep 2; npx tsc', 'echo "😀"; true & sleep 2; npx tsc'],
    ['if [ -f a ]; then npm start; else vite; fi', 'if [ -f a ]; then true; else true; fi'],
    ['out=$(timeout 5 npm run dev); echo $out', 'out=$(true); echo $out'],
    ['bash -c "npm i $name && npm run dev"', 'bash -c "npm i $name && true"'],
    [`sh -c 'npm i && npm run dev'`, `sh -c 'npm i && true'`],
    ['npm run dev <<EOF\nrm a\nEOF\nls', 'true <<EOF\nrm a\nEOF\nls'],
    ['cat > a <<EOF && npm start\nnpm start\nEOF', 'cat > a <<EOF && true\nnpm start\nEOF'],
  ])('keeps the rest of %j', (script, rest) => {
    expect(skipDevServer(script)).toEqual({ skipped: true, rest });
  });

  it.each([
    'vite build',
    'npx vite --mode staging build',
    'vitest',
    'npx vitest run',
    'echo "npm run dev"',
    'echo npm run dev',
    "git commit -m 'Fix; npm run dev'",
    'cat > README.md <<EOF\nnpm run dev\nEOF',
    "cat <<-'EOF'\n\t$(npm run dev)\n\tEOF",
    'ls # && npm run dev',
    'npm run build',
    'npm run -s test -- dev',
    'npm run dev:seed',
    'npm install -D vite',
    'yarn add expo',
    'npx vite --version',
    'npx expo install expo-camera',
    'command -v vite',
    'grep -r vite . | head',
    'node scripts/vite.js',
    'pkill -f vitest',
    'pkill -f "node seed.js"',
    'bash -c "vite build"',
    'cd src',
    'echo "unclosed',
  ])('does not touch %j', (script) => {
    expect(skipDevServer(script)).toEqual({ skipped: false, rest: script });
  });

  it('survives substitutions nested as deeply as it reads them', () => {
    expect(skipDevServer(`vite; ${'a $('.repeat(1_000)}`).rest).toMatch(/^true; a /);
  });

  it.each(['env ', '( ', 'a $(', 'a | ', '{ '])('survives %j repeated to the longest command', (opening) => {
    expect(skipDevServer(`${opening.repeat(29_000)}ls`).skipped).toBe(false);
  });
});
