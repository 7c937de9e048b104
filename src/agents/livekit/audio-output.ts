import type { voice } from '@livekit/agents';
import type { AudioFrame } from '@livekit/rtc-node';
import type { Samples } from '../../clock/samples.ts';
import type { Line } from '../../contracts/line.ts';
import { RATE_HZ } from '../../pcm/frames.ts';
import type { Rig } from './rig.ts';

export interface LineOutput extends voice.AudioOutput {
  /** The caller's side has played everything before this mark. */
  played(mark: number): void;
  /** The session went on with a reply, having judged the interruption false. */
  resumedReply(): void;
}

/** The audio between two flushes: one reply, or one part of it. */
class Segment {
  readonly words: voice.TimedString[] = [];
  readonly mark: number;
  length: Samples = 0;
  position: Samples = 0;
  started = false;
  interrupted = false;

  constructor(mark: number) {
    this.mark = mark;
  }
}

/** Sends the agent's audio down the line, and tells the session how much of it was played. */
export function createAudioOutput(rig: Rig, line: Line, onDetached: () => void): LineOutput {
  const { call } = rig;
  const { voice, USERDATA_TIMED_TRANSCRIPT } = rig.sdk.agents;

  class Output extends voice.AudioOutput {
    #unplayed: Segment[] = [];
    #open: Segment | undefined;
    #marks = 0;
    #paused = false;
    #playedUntil: Samples = 0;

    override async captureFrame(frame: AudioFrame): Promise<void> {
      void super.captureFrame(frame);
      this.#catchUp();
      if (!this.#open) this.#unplayed.push((this.#open = new Segment(++this.#marks)));
      const segment = this.#open;
      const words = frame.userdata[USERDATA_TIMED_TRANSCRIPT] as voice.TimedString[] | undefined;
      segment.words.push(...(words ?? []));
      segment.length += Math.round((frame.samplesPerChannel * RATE_HZ) / frame.sampleRate);
      line.send({ kind: 'audio', pcm: mono(frame), rateHz: frame.sampleRate });
      this.#startPlaying();
    }

    override flush(): void {
      super.flush();
      if (this.#open) line.send({ kind: 'mark', id: this.#open.mark });
      this.#open = undefined;
    }

    played(mark: number): void {
      if (this.#unplayed[0]?.mark !== mark) return;
      this.#catchUp();
      const { length } = this.#unplayed.shift()!;
      this.onPlaybackFinished({ playbackPosition: length / RATE_HZ, interrupted: false });
      this.#startPlaying();
    }

    clearBuffer(): void {
      if (this.#unplayed.length === 0) return;
      this.#catchUp();
      this.#noteInterruption();
      // Ends the open segment for the SDK, and sends no mark.
      super.flush();
      this.#open = undefined;
      const dropped = this.#unplayed.splice(0);
      line.send({ kind: 'clear' });
      for (const segment of dropped) {
        this.onPlaybackFinished({
          playbackPosition: segment.position / RATE_HZ,
          interrupted: true,
          synchronizedTranscript: playedText(segment),
        });
      }
    }

    override pause(): void {
      if (this.#paused) return;
      this.#catchUp();
      this.#paused = true;
      this.#noteInterruption();
      line.send({ kind: 'pause' });
    }

    override resume(): void {
      if (!this.#paused) return;
      this.#catchUp();
      this.#paused = false;
      // The SDK also resumes just before it clears a paused reply. None of that reply may slip out.
      call.clock.at(call.clock.now(), () => {
        if (this.#paused) return;
        line.send({ kind: 'resume' });
        this.#startPlaying();
      });
    }

    override onDetached(): void {
      onDetached();
    }

    resumedReply(): void {
      const [segment] = this.#unplayed;
      if (!segment?.interrupted) return;
      segment.interrupted = false;
      call.emit({ event: 'agent_resumed' });
    }

    #startPlaying(): void {
      const [segment] = this.#unplayed;
      if (!segment || segment.started || this.#paused) return;
      segment.started = true;
      this.onPlaybackStarted(Date.now());
    }

    /** Moves the position on by the time that has passed, as far as there was audio to play. */
    #catchUp(): void {
      const now = call.clock.now();
      let elapsed = this.#paused ? 0 : now - this.#playedUntil;
      this.#playedUntil = now;
      for (const segment of this.#unplayed) {
        const step = Math.min(elapsed, segment.length - segment.position);
        segment.position += step;
        elapsed -= step;
      }
    }

    #noteInterruption(): void {
      const [segment] = this.#unplayed;
      if (!segment?.started || segment.interrupted || rig.ending) return;
      segment.interrupted = true;
      call.emit({ event: 'agent_interrupted' });
    }
  }

  // With no rate of its own, the output takes frames as they are and the SDK does not resample them.
  return new Output(undefined, undefined, { pause: true });
}

/** A word counts once half of it has been played. Without timings the SDK keeps the whole reply. */
function playedText({ words, position }: Segment): string | undefined {
  if (words.length === 0) return undefined;
  return words
    .filter(({ startTime = 0, endTime = startTime }) => ((startTime + endTime) / 2) * RATE_HZ < position)
    .map(({ text }) => text)
    .join('')
    .trim();
}

function mono({ data, channels, samplesPerChannel }: AudioFrame): Int16Array {
  if (channels === 1) return data;
  return Int16Array.from({ length: samplesPerChannel }, (_, index) => {
    const samples = data.subarray(index * channels, (index + 1) * channels);
    return samples.reduce((sum, sample) => sum + sample, 0) / channels;
  });
}
