import { InputError } from '../../firmware-logic/input-error.ts';
import type { BindingInterface, PortInfo } from './binding.ts';

// serialport's native part loads on first use, so the virtual board works on a machine that it does not support.
async function nativeBinding(): Promise<BindingInterface> {
  return (await import('serialport')).SerialPort.binding as BindingInterface;
}

/** The computer's own serial ports. */
export const systemBinding: BindingInterface = {
  list: async () => (await nativeBinding()).list(),
  open: async (options) => (await nativeBinding()).open(options),
};

export interface PortChoice {
  readonly path: string;
  /** The maker and the USB identity, as far as they are known. */
  readonly description: string;
  /** A USB adapter or a Bluetooth serial module, as opposed to a port that the computer always has. */
  readonly likely: boolean;
}

function isLikely({ path, vendorId, pnpId = '' }: PortInfo): boolean {
  // Windows makes two ports for a paired module. The one for incoming calls has no address, and leads nowhere.
  if (pnpId.startsWith('BTHENUM') && pnpId.includes('000000000000')) return false;
  return vendorId !== undefined || /rfcomm|ttyUSB|ttyACM|HC-0\d/i.test(path) || pnpId.startsWith('BTHENUM');
}

/** The likely ports come first. */
export async function listPorts(binding = systemBinding): Promise<PortChoice[]> {
  const ports = await binding.list().catch((error: Error) => {
    throw new InputError(`cannot list the serial ports (${error.message}). Name the board's with --port.`);
  });
  return ports
    .map((port) => ({
      path: port.path,
      description: [port.manufacturer, port.vendorId && `${port.vendorId}:${port.productId}`]
        .filter(Boolean)
        .join(' ')
        .replace(/\p{Cc}/gu, ' '),
      likely: isLikely(port),
    }))
    .sort((a, b) => Number(b.likely) - Number(a.likely));
}

export function describePort({ path, description }: PortChoice): string {
  return `${path}  ${description}`.trimEnd();
}

/** The only likely port. With none or several, an `InputError` lists the choices. */
export async function findPort(binding = systemBinding): Promise<string> {
  const ports = await listPorts(binding);
  const likely = ports.filter((port) => port.likely);
  if (likely.length === 1) return likely[0].path;
  const problem =
    likely.length === 0
      ? 'no board found. Plug it in with a cable that carries data, or name its port with --port.'
      : 'several ports could be the board. Choose one with --port.';
  const choices = (likely.length > 0 ? likely : ports).map((port) => `\n  ${describePort(port)}`);
  throw new InputError(problem + choices.join(''));
}
