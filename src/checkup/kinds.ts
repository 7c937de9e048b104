import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { PACKAGE_ROOT } from '../files/package.ts';
import { MEGABYTE, readText } from '../files/read.ts';
import { parseSource } from '../scenario/loading/document.ts';
import type { Mapping } from '../scenario/merge.ts';
import { ENERGY_VAD } from './remedy.ts';

export interface Kind {
  readonly number: number;
  /** The file's name, less its extension. */
  readonly name: string;
  readonly label: string;
  readonly file: string;
  readonly written: Mapping;
  readonly fix: string;
}

/** A call with no fault in it. It runs first, since the others say nothing about an agent that fails it. */
export const PLAIN_CALL = 28;

/** The kinds that need no knowledge of the dialogue, and what to do about each in any framework. */
const FIXES: Readonly<Record<number, string>> = {
  1: 'Raise the endpointing delay to 1.2 s while you ask for a number. A turn detector helps, if you have none.',
  4: "Keep the turn open while an interim has no final, or raise the endpointing delay above your recogniser's slowest finals.",
  5: 'Where transcripts come in, drop the words of a final whose times an earlier final already covers.',
  6: 'When speech has ended and no final follows within 2 s, take the last interim for the final.',
  7: "Open a new stream when the recogniser's drops, and send it the audio that had no final yet.",
  8: 'Ignore a transcript unless the VAD or the level of the audio shows speech at its time.',
  9: 'Let a final end a turn even when the VAD never fired.',
  10: 'Feed the recogniser from the first frame, also during the greeting. LiveKit discards speech over its first 3 s of audio: lower aecWarmupDuration if callers have echo cancellation.',
  11: 'Keep feeding the recogniser while the agent speaks, and stop the reply when the caller cuts in.',
  12: 'Flush the recogniser at the hang-up, and wait for its last final before you close.',
  13: 'Pause on a sound and resume when no words follow, or ask for a word before you stop.',
  14: 'Ask for three words before an interruption counts (interruption.min_words), and drop shorter speech over a reply.',
  15: 'Clear the queued audio on an interruption, keep little of it in flight, and lower interruption.min_duration.',
  16: 'Hold or drop a reply that has not begun when the caller starts to speak again.',
  17: 'Treat silence from the voice as a failure, and fall back on another voice. Report speaking only while audio plays.',
  20: "Cancel echo on the caller's side or at the gateway. Failing that, ask for words before an interruption counts (interruption.min_words).",
  22: 'Feed silence to the VAD and the recogniser when frames stop, or end the turn on a timer.',
  23: 'Time silence by the audio that has arrived and not by the clock, or raise the endpointing delay above the longest stall.',
  24: `Take keys from their events and report each as dtmf_received. Keep their tones from the VAD. ${ENERGY_VAD}`,
  25: `Use a neural VAD, and end a turn whose transcript has stopped growing. ${ENERGY_VAD}`,
  28: "Give the line's audio to the recogniser and send the voice's audio back, one turn for each line.",
};

export function checkupKinds(): Kind[] {
  const dir = join(PACKAGE_ROOT, 'catalogue');
  return readdirSync(dir)
    .sort()
    .flatMap((entry) => {
      const number = Number.parseInt(entry, 10);
      const fix = FIXES[number];
      if (fix === undefined) return [];
      const file = join(dir, entry);
      const written = parseSource(readText(file, MEGABYTE), file).value as Mapping;
      return [
        { number, name: entry.replace(/\.yaml$/, ''), label: String(written.label), file, written, fix },
      ];
    });
}
