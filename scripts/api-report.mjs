// Writes a report of each entry point's public API to api/. With --check it writes nothing, and fails if one is stale.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Extractor, ExtractorConfig } from '@microsoft/api-extractor';
import { ENTRIES, ROOT } from './packages.mjs';

const { check, reports } = parseArgs({
  options: { check: { type: 'boolean' }, reports: { type: 'string', default: join(ROOT, 'api') } },
}).values;
const scratch = mkdtempSync(join(tmpdir(), 'buildloop-api-'));

function isCurrent({ id, folder, types }) {
  const compilerOptions = { module: 'nodenext', target: 'es2023', types: ['node'], skipLibCheck: true };
  const config = ExtractorConfig.prepare({
    configObjectFullPath: undefined,
    packageJsonFullPath: join(folder, 'package.json'),
    configObject: {
      projectFolder: folder,
      mainEntryPointFilePath: types,
      compiler: { overrideTsconfig: { compilerOptions, files: [types] } },
      newlineKind: 'lf',
      apiReport: {
        enabled: true,
        reportFileName: id,
        reportFolder: reports,
        reportTempFolder: scratch,
        // A type that a public one refers to can break a program, though it cannot be imported.
        includeForgottenExports: true,
      },
    },
  });
  return Extractor.invoke(config, {
    localBuild: !check,
    printApiReportDiff: check,
    messageCallback(message) {
      message.handled = ['console-preamble', 'console-compiler-version-notice'].includes(message.messageId);
    },
  }).succeeded;
}

try {
  const stale = ENTRIES.filter((entry) => !isCurrent(entry)).map(({ specifier }) => specifier);
  if (stale.length > 0) {
    console.error(`The API of ${stale.join(', ')} is not as reported. If that breaks no program, run: npm run api`);
    process.exitCode = 1;
  }
} finally {
  rmSync(scratch, { recursive: true });
}
