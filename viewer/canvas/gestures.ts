import type { Camera, Spot, Viewport } from './viewport.ts';

/** What the main button or one finger does in place of panning. */
export interface Tool {
  /** Returns false to leave this drag to the camera. */
  press(spot: Spot): boolean;
  drag(from: Spot, to: Spot): void;
  /** A second finger shows that the first was not meant for the tool. */
  cancel(): void;
  hover(spot: Spot | undefined): void;
}

export interface Surface {
  /** Always of the latest camera, even between two paintings. */
  view(): Viewport;
  tool(): Tool | undefined;
  moveCamera(camera: Camera): void;
}

/** Below this, nobody can aim at a wall. */
const MIN_TOOL_CELL_PX = 6;
const ZOOM_PER_WHEEL_PX = 0.002;
/** A touchpad's pinch arrives as a wheel with Ctrl held, in much smaller amounts. */
const ZOOM_PER_PINCH_PX = 0.01;
const MAX_WHEEL_PX = 120;

/** Drag to pan or to use the tool, and wheel or pinch to zoom. */
export function listenForGestures(canvas: HTMLCanvasElement, surface: Surface): void {
  const pointers = new Map<number, PointerEvent>();
  let toolInUse = false;
  const spotOf = ({ offsetX, offsetY }: MouseEvent): Spot => surface.view().spotAt(offsetX, offsetY);
  const usableTool = (): Tool | undefined =>
    surface.view().cellPx >= MIN_TOOL_CELL_PX ? surface.tool() : undefined;
  const apart = (a: MouseEvent, b: MouseEvent): number => Math.hypot(a.x - b.x, a.y - b.y) || 1;

  canvas.onpointerdown = (event) => {
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, event);
    if (toolInUse) surface.tool()?.cancel();
    toolInUse = pointers.size === 1 && event.button === 0 && usableTool()?.press(spotOf(event)) === true;
  };
  canvas.onpointermove = (event) => {
    const last = pointers.get(event.pointerId);
    if (!last) return usableTool()?.hover(spotOf(event));
    pointers.set(event.pointerId, event);
    if (toolInUse) {
      const from = surface.view().spotAt(event.offsetX + last.x - event.x, event.offsetY + last.y - event.y);
      return surface.tool()?.drag(from, spotOf(event));
    }
    const fingers = pointers.size;
    surface.moveCamera(surface.view().panned((event.x - last.x) / fingers, (event.y - last.y) / fingers));
    const other = [...pointers.values()].find(({ pointerId }) => pointerId !== event.pointerId);
    if (!other) return;
    const [left, top] = [event.offsetX + (other.x - event.x) / 2, event.offsetY + (other.y - event.y) / 2];
    surface.moveCamera(surface.view().zoomed(apart(event, other) / apart(last, other), left, top));
  };
  canvas.onpointerup = canvas.onpointercancel = ({ pointerId }) => {
    pointers.delete(pointerId);
    toolInUse = false;
  };
  canvas.onpointerleave = () => surface.tool()?.hover(undefined);
  canvas.oncontextmenu = (event) => event.preventDefault();
  canvas.onwheel = (event) => {
    event.preventDefault();
    const px = Math.sign(event.deltaY) * Math.min(Math.abs(event.deltaY), MAX_WHEEL_PX);
    const factor = Math.exp(-px * (event.ctrlKey ? ZOOM_PER_PINCH_PX : ZOOM_PER_WHEEL_PX));
    surface.moveCamera(surface.view().zoomed(factor, event.offsetX, event.offsetY));
  };
}
