import type { OpenOptions as StreamOptions } from '@serialport/stream';

// @serialport/bindings-interface hides its types from ES modules, so they are reached through the stream's.
export type BindingInterface = StreamOptions['binding'];
export type OpenOptions = Parameters<BindingInterface['open']>[0];
export type BindingPortInterface = Awaited<ReturnType<BindingInterface['open']>>;
export type PortInfo = Awaited<ReturnType<BindingInterface['list']>>[number];
