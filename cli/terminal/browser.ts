import open from 'open';
import { warn } from './output.ts';

export async function openBrowser(url: string): Promise<void> {
  await open(url).catch(() => warn('no browser could be started. Open the address yourself.'));
}
