import type { Lane, Mark, TimelineView, Waves } from './data.ts';
import { button, fromBase64, h, seconds } from './dom.ts';
import type { Player } from './player.ts';

const SVG_NS = 'http://www.w3.org/2000/svg';
const SEEK_MS: Record<string, number> = { ArrowLeft: -500, ArrowRight: 500, Home: -Infinity, End: Infinity };
const TICK_STEPS_MS = [100, 250, 500, 1000, 2000, 5000, 10_000, 30_000, 60_000, 300_000];
/** Zooming stops when about this much of the call fills the view. */
const CLOSEST_MS = 1500;

/** Every lane on one axis. A click plays from there. */
export function timelinePanel(
  view: TimelineView,
  player: Player,
): { element: HTMLElement; zoom: (by: number) => void } {
  const { durationMs, lanes, waves, silence } = view;
  const share = (ms: number) => `${(100 * ms) / durationMs}%`;
  const axis = h('div.axis');
  const playhead = h('div.playhead');
  const slider = { role: 'slider', tabindex: '0', 'aria-label': 'Place in the call', 'aria-valuemin': '0' };
  const track = h(
    'div.track',
    { ...slider, 'aria-valuemax': String(durationMs) },
    axis,
    ...lanes.map((lane) => laneRow(lane, waves, durationMs, share)),
    playhead,
  );
  const scroller = h('div.scroller', null, track);
  const play = button('.play', 'Play or pause (Space)', () => player.toggle());
  const clock = h('span.clock');
  play.toggleAttribute('disabled', silence !== null);

  let scale = 1;
  const zoom = (by: number) => {
    scale = Math.max(1, Math.min(scale * by, durationMs / CLOSEST_MS));
    track.style.width = `${100 * scale}%`;
    const stepMs = TICK_STEPS_MS.find((ms) => durationMs / scale / ms <= 12) ?? durationMs;
    const ticks = Array.from({ length: Math.ceil(durationMs / stepMs - 0.4) }, (_, index) => index * stepMs);
    axis.replaceChildren(...ticks.map((ms) => h('span', { style: `left:${share(ms)}` }, `${ms / 1000} s`)));
    if (track.isConnected) scroller.scrollLeft = playhead.offsetLeft - scroller.clientWidth / 2;
  };
  player.onMove = () => {
    playhead.style.left = share(player.atMs);
    clock.textContent = `${seconds(player.atMs)} / ${seconds(durationMs)}`;
    play.setAttribute('aria-pressed', String(player.isPlaying));
    // A screen reader would otherwise talk over the call.
    if (!player.isPlaying) {
      track.setAttribute('aria-valuenow', String(Math.round(player.atMs)));
      track.setAttribute('aria-valuetext', seconds(player.atMs));
    }
    if (scale === 1) return;
    const x = playhead.offsetLeft - scroller.scrollLeft;
    if (x < 0 || x > scroller.clientWidth) scroller.scrollLeft += x - scroller.clientWidth / 10;
  };
  track.addEventListener('click', ({ clientX }) => {
    const { left, width } = track.getBoundingClientRect();
    player.playFrom((durationMs * (clientX - left)) / width);
  });
  track.addEventListener('keydown', (event) => {
    const byMs = SEEK_MS[event.key];
    if (byMs === undefined) return;
    event.preventDefault();
    player.seek(player.atMs + byMs);
  });
  zoom(1);
  player.onMove();

  const names = lanes.map(({ name, wave }) => h(wave ? 'div.lane.tall' : 'div.lane', null, name));
  const element = h(
    'section.card.timeline',
    { 'aria-label': 'Timeline' },
    h(
      'div.toolbar',
      null,
      play,
      clock,
      h('span.hint', null, silence ?? 'Click anywhere to hear the call from there'),
      button('.square', 'Zoom out (-)', () => zoom(1 / 2), '−'),
      button('.square', 'Zoom in (+)', () => zoom(2), '+'),
    ),
    h('div.lanes', null, h('div.names', { 'aria-hidden': 'true' }, h('div.axis'), ...names), scroller),
  );
  return { element, zoom };
}

function laneRow(
  lane: Lane,
  waves: Waves | null,
  durationMs: number,
  share: (ms: number) => string,
): HTMLElement {
  const { wave, marks } = lane;
  const row = h(wave ? `div.lane.tall.${waves ? 'waved' : 'barred'}` : 'div.lane', {
    'data-lane': lane.name,
  });
  if (wave && waves) row.append(waveform(fromBase64(waves[wave]), durationMs / waves.stepMs, wave));
  const solid = marks.filter((mark) => shapeOf(mark, lane) !== 'tick');
  const nextOf = new Map(solid.map((mark, index) => [mark, solid[index + 1]]));
  for (const mark of marks) {
    const { fromMs, toMs, tone, text, minor } = mark;
    const place = (ms: number) => `left:${share(fromMs)};width:${share(ms)}`;
    const common = { 'data-tone': tone, title: `${describeMoment(mark)}  ${text}` };
    const shape = shapeOf(mark, lane);
    const inside = shape === 'bar' && h('span', null, text);
    row.append(h(`div.${shape}`, { ...common, style: place((toMs ?? fromMs) - fromMs) }, inside));
    // Any other label may run on past its mark, as far as the next one.
    const roomMs = (nextOf.get(mark)?.fromMs ?? durationMs) - fromMs;
    if (!inside && !minor) row.append(h('div.label', { ...common, style: place(roomMs) }, text));
  }
  return row;
}

function shapeOf({ toMs, minor }: Mark, { wave, brief }: Lane): string {
  if (toMs === undefined) return minor ? 'tick' : 'pin';
  if (minor) return 'block';
  return wave ? 'span' : brief ? 'bracket' : 'bar';
}

export function describeMoment({ fromMs, toMs }: Mark): string {
  return toMs === undefined ? seconds(fromMs) : `${seconds(fromMs)} to ${seconds(toMs)}`;
}

function waveform(peaks: Uint8Array, steps: number, tone: string): SVGElement {
  const edge = (sign: number) =>
    Array.from(peaks, (peak, step) => `${step + 0.5},${sign * Math.max(peak, 4)}`);
  const outline = document.createElementNS(SVG_NS, 'polygon');
  outline.setAttribute('points', [...edge(1), ...edge(-1).reverse()].join(' '));
  const svg = document.createElementNS(SVG_NS, 'svg');
  svg.setAttribute('viewBox', `0 -255 ${steps} 510`);
  svg.setAttribute('preserveAspectRatio', 'none');
  svg.setAttribute('data-tone', tone);
  svg.append(outline);
  return svg;
}
