export interface WorkerEntry {
  readonly filename: string;
  readonly execArgv: string[];
}

/** The options with which a pool starts the module `name`, given without extension, beside the caller. */
export function workerEntry(name: string, callerUrl: string): WorkerEntry {
  if (!callerUrl.endsWith('.ts')) return { filename: new URL(`${name}.js`, callerUrl).href, execArgv: [] };
  // In a checkout the worker is TypeScript, and Node 20 does not pass the main thread's loader on to workers.
  const tsx = JSON.stringify(import.meta.resolve('tsx/esm/api'));
  const register = `import { register } from ${tsx}; register();`;
  return {
    filename: new URL(`${name}.ts`, callerUrl).href,
    execArgv: ['--import', `data:text/javascript,${encodeURIComponent(register)}`],
  };
}
