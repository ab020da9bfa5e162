import { dirname, extname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { type BuildFailure, build, type Message, type Plugin } from 'esbuild';
import { InputError } from '../../firmware-logic/input-error.ts';
import { MEBIBYTE, readBytes } from '../../host/files.ts';
import { KIT_NAME, type StrategyScript } from './strategy-script.ts';

const MAX_STRATEGY_BYTES = 16 * MEBIBYTE;
const MAX_ERRORS_SHOWN = 3;
/** For `import * as kit`, esbuild puts a getter in front of every export, which would slow an inner loop. */
const KIT_AS_NAMESPACE = new RegExp(`__toESM\\((require\\("${KIT_NAME}"\\))(?:, 1)?\\)`, 'g');

/**
 * Bundles a strategy with all that it imports, except this package. That is supplied when the script runs, so the
 * file works in any folder, whether or not the package is installed there.
 */
export async function compileStrategy(path: string, plugins: Plugin[] = []): Promise<StrategyScript> {
  readBytes(path, MAX_STRATEGY_BYTES);
  if (!/^\.[cm]?[jt]s$/.test(extname(path))) {
    throw new InputError(
      `${path}: a strategy is a .ts or .js file. To run an mms program, use --algo "COMMAND".`,
    );
  }
  const file = resolve(path);
  try {
    const { outputFiles } = await build({
      entryPoints: [file],
      absWorkingDir: process.cwd(),
      bundle: true,
      plugins,
      external: [KIT_NAME],
      format: 'cjs',
      platform: 'node',
      target: `node${process.versions.node}`,
      banner: { js: '"use strict";' },
      define: {
        'import.meta.url': JSON.stringify(pathToFileURL(file).href),
        'import.meta.dirname': JSON.stringify(dirname(file)),
      },
      // Nothing is written. The name only makes the source map's paths relative to the working folder.
      outfile: 'strategy.js',
      write: false,
      sourcemap: 'external',
      sourcesContent: false,
      logLevel: 'silent',
    });
    const [sourceMap, bundle] = outputFiles.map(({ text }) => text);
    const code = bundle.replace(KIT_AS_NAMESPACE, '$1');
    const hasClasses = /^var \S+ = class\b/m.test(code);
    const codeKeepingClasses = hasClasses
      ? (await import('./keep-classes.ts')).keepingClasses(code)
      : undefined;
    return { path, file, code, codeKeepingClasses, sourceMap };
  } catch (error) {
    const { errors } = error as Partial<BuildFailure>;
    if (!errors) throw error;
    const describe = ({ location: at, text }: Message): string =>
      `${at ? `${at.file}:${at.line}:${at.column + 1}` : path}: ${text}`;
    throw new InputError(errors.slice(0, MAX_ERRORS_SHOWN).map(describe).join('\n'));
  }
}
