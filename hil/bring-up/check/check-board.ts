import { DEFAULT_PROFILE } from '../../../hal/profile/presets/index.ts';
import type { Profile } from '../../../hal/profile/profile.ts';
import type { PortOptions } from '../../../hal/serial/line-port.ts';
import { Breach, Probe } from './probe.ts';
import { STANDING_CHECKS, sendProfile } from './standing-checks.ts';
import { WHEEL_CHECKS } from './wheel-checks.ts';

export interface CheckResult {
  readonly name: string;
  readonly status: 'pass' | 'fail' | 'skip';
  /** Why it failed. */
  readonly message?: string;
}

export interface CheckOptions {
  /** Also runs the checks that turn the wheels. The mouse must be on a stand. */
  readonly wheels?: boolean;
  readonly profile?: Profile;
  readonly signal?: AbortSignal;
  readonly onResult?: (result: CheckResult) => void;
}

/** Tests a board against docs/protocol.md. */
export async function checkBoard(port: PortOptions, options: CheckOptions = {}): Promise<CheckResult[]> {
  const { wheels = false, profile = DEFAULT_PROFILE, onResult } = options;
  const probe = new Probe(port);
  const results: CheckResult[] = [];
  const attempt = async (name: string, isWanted: boolean, check: () => Promise<void>): Promise<void> => {
    let result: CheckResult = { name, status: isWanted ? 'pass' : 'skip' };
    try {
      if (isWanted) await check();
    } catch (error) {
      if (!(error instanceof Breach)) throw error;
      result = { name, status: 'fail', message: error.message };
    }
    results.push(result);
    onResult?.(result);
  };
  options.signal?.addEventListener('abort', () => probe.interrupt());

  await probe.open();
  try {
    await attempt('answers a hello', true, () => probe.wakeUp());
    if (results[0].status === 'fail') return results;
    for (const [name, check] of Object.entries(STANDING_CHECKS)) {
      await attempt(name, true, async () => {
        await probe.hello();
        await check(probe, profile);
      });
    }
    // A board that has failed may be one that cannot be stopped.
    const mayMove = wheels && results.every(({ status }) => status === 'pass');
    for (const [name, check] of Object.entries(WHEEL_CHECKS)) {
      await attempt(name, mayMove, async () => {
        await probe.hello();
        await sendProfile(probe, profile);
        await probe.expect('set bench 1');
        await check(probe, profile);
      });
    }
    return results;
  } finally {
    await probe.close();
  }
}
