// `micromouse-kit/hardware`: a robot on a serial line, what stands in for one, and the files that a drive reads and writes.

export type { RunRecord } from './hal/run-record.ts';
export { type SensorReadings, SerialHal, type SerialHalOptions } from './hal/serial/serial-hal.ts';
export type { SimulatedDevice } from './hil/device.ts';
export { loadProfile } from './hil/profile-files.ts';
export { loadRunRecord } from './hil/record-files.ts';
export { type ReplayResult, replayRun } from './hil/replay.ts';
export { createDeviceHal } from './hil/serial-rig.ts';
export { VirtualBoard } from './hil/virtual-board/virtual-board.ts';
