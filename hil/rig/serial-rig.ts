import { InputError } from '../../firmware-logic/input-error.ts';
import type { Hal } from '../../hal/hal.ts';
import { SerialHal, type SerialHalOptions } from '../../hal/serial/serial-hal.ts';
import type { Maze } from '../../mazes/maze.ts';
import { SimMouse, type SimOptions } from '../../sim-hal/sim-mouse.ts';
import { VirtualBoard } from '../virtual-board/virtual-board.ts';
import type { SimulatedDevice } from './device.ts';
import { DeviceRig } from './device-rig.ts';
import type { LineFaultOptions } from './faulty-line.ts';

type LinkOptions = Pick<SerialHalOptions, 'profile' | 'baudRate' | 'watchdogMs'>;

/** The serial stack in front of a virtual board in `maze` or, given a `port`, of a real board in bench mode. */
export function createSerialHal(
  maze: Maze,
  options: SimOptions & LineFaultOptions & LinkOptions & { readonly port?: string } = {},
): Hal {
  if (options.port === undefined) return createDeviceHal(new VirtualBoard(maze, options), options);
  if (options.lineFaults) throw new InputError('line faults apply to a simulated board: leave out --port');
  return new SerialHal({ ...options, path: options.port, bench: new SimMouse(maze, options) });
}

/** The serial stack in front of any simulated device, on virtual time. Its `rig` can unplug it or let time pass. */
export function createDeviceHal(
  device: SimulatedDevice,
  options: LineFaultOptions & LinkOptions & Pick<SerialHalOptions, 'bench'> = {},
): Hal & Required<Pick<Hal, 'dash'>> & { readonly rig: DeviceRig } {
  const rig = new DeviceRig(device, options);
  const hal = new SerialHal({ ...options, ...rig.port });
  return {
    rig,
    get clockMs() {
      return hal.clockMs;
    },
    async open(listener) {
      const abilities = await rig.run(hal.open(listener));
      const openedAtMs = rig.clock.nowMs;
      rig.onEvent = (event) =>
        listener({ ...event, clockMs: Math.max(0, Math.round(event.clockMs - openedAtMs)) });
      return abilities;
    },
    look: () => rig.run(hal.look()),
    move: (turn) => rig.run(hal.move(turn)),
    dash: (motions) => rig.run(hal.dash(motions)),
    park: (turn, waitMs) => rig.run(hal.park(turn, waitMs)),
    race: (motions) => rig.run(hal.race(motions)),
    close: () => rig.run(hal.close()),
    figures: () => ({ ...device.figures?.(), ...hal.figures() }),
  };
}
