import type { Fault } from './fault.ts';
import { codec } from './faults/codec.ts';
import { delay } from './faults/delay.ts';
import { echo } from './faults/echo.ts';
import { gain } from './faults/gain.ts';
import { jitter } from './faults/jitter.ts';
import { lateAttach } from './faults/late-attach.ts';
import { loss } from './faults/loss.ts';
import { microphone } from './faults/microphone.ts';
import { mislabel } from './faults/mislabel.ts';
import { noise } from './faults/noise.ts';
import { room } from './faults/room.ts';
import { stall } from './faults/stall.ts';

/** In the order that audio meets them. The name is the scenario's key, and names the random stream. */
export const FAULTS: Readonly<Record<string, Fault>> = {
  room,
  microphone,
  echo,
  noise,
  gain_db: gain,
  late_attach: lateAttach,
  delay,
  loss,
  codec,
  mislabel,
  jitter,
  stall,
};
