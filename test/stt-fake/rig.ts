import type { z } from 'zod';
import { randomStreams } from '../../src/clock/random.ts';
import { VirtualClock } from '../../src/clock/virtual.ts';
import type { RecogniserEvent } from '../../src/contracts/parts.ts';
import type { Utterance } from '../../src/contracts/speech.ts';
import { stt } from '../../src/scenario/schema/stt.ts';
import { turn } from '../../src/scenario/schema/turn.ts';
import { speechParts } from '../../src/scenario/speech.ts';
import { createRecogniser } from '../../src/stt-fake/recogniser.ts';
import { Recorder } from '../../src/trace/recorder.ts';
import { speak } from '../../src/tts-fake/voice.ts';
import { framesOf } from '../channel/rig.ts';

export const ms = (milliseconds: number): number => milliseconds * 16;

export const TICKETS = 'I need fifteen tickets for Tuesday.';
export const PHONE = 'My number is four one five [pause 900ms] two two seven';

export type Settings = z.input<typeof stt>;
export type RenderedTurn = z.input<typeof turn> & { say: string };

/** A recogniser with one stream open, which is fed as the call's loop feeds it. */
export async function rig(settings: Settings = {}, seed = 0) {
  const clock = new VirtualClock({ settlesEveryStep: false });
  const trace = new Recorder(clock);
  const random = randomStreams(seed, 'case');
  const made = await createRecogniser(stt.parse(settings), { clock, trace, random, language: 'en' });
  const events: (RecogniserEvent & { at: number })[] = [];
  const open = () => made.recogniser.open((event) => events.push({ ...event, at: clock.now() }));
  const of = (kind: 'interim' | 'final') =>
    events.flatMap((event) => (event.kind !== 'disconnected' && event.kind === kind ? [event] : []));
  let turns = 0;
  const self = {
    ...made,
    clock,
    trace,
    events,
    open,
    stream: open(),
    finals: () => of('final'),
    texts: (kind: 'interim' | 'final' = 'final') => of(kind).map((event) => event.text),
    notes: (name: string) =>
      trace.entries.flatMap((entry) =>
        entry.kind === 'note' && entry.note.note === name ? [entry.note] : [],
      ),
    start(written: RenderedTurn): Utterance {
      const utterance = speak(speechParts(written.say), { voice: 'rms' });
      made.prime(++turns, turn.parse(written), utterance);
      return utterance;
    },
    async feed(pcm: Int16Array) {
      for (const frame of framesOf(pcm)) {
        await clock.advance(clock.now() + 320);
        self.stream.push(frame);
      }
    },
    silence: (milliseconds: number) => self.feed(new Int16Array(ms(milliseconds))),
    /** Says the line with some of its words silenced, and then waits 3 s. */
    async say(written: RenderedTurn, silenced: number[] = []): Promise<Utterance> {
      const utterance = self.start(written);
      const pcm = utterance.pcm.slice();
      for (const index of silenced) pcm.fill(0, utterance.words[index]!.start, utterance.words[index]!.end);
      await self.feed(pcm);
      await self.silence(3000);
      return utterance;
    },
  };
  return self;
}

export async function finalsOf(line: RenderedTurn, settings: Settings = {}, silenced: number[] = []) {
  const call = await rig(settings);
  await call.say(line, silenced);
  return call.texts();
}
