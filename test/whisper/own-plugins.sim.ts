import { execFile } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { type APIConnectOptions, normalizeLanguage, stt, tts, voice } from '@livekit/agents';
import { AudioFrame, combineAudioFrames } from '@livekit/rtc-node';
import { livekitAgent } from 'audiosim/livekit';

const run = promisify(execFile);
const ESPEAK_HZ = 22_050;
const GRAMMAR = '#JSGF V1.0; grammar order; public <order> = (two | five | nine) (tickets | seats) please;';

class Pocketsphinx extends stt.STT {
  label = 'pocketsphinx';

  stream(): never {
    throw new Error('pocketsphinx is given whole utterances');
  }

  protected async _recognize(audio: AudioFrame | AudioFrame[]): Promise<stt.SpeechEvent> {
    const { data } = combineAudioFrames(audio);
    const cwd = mkdtempSync(join(tmpdir(), 'audiosim-'));
    writeFileSync(join(cwd, 'speech.raw'), data);
    writeFileSync(join(cwd, 'grammar'), GRAMMAR);
    const { stdout } = await run('pocketsphinx_continuous', ['-infile', 'speech.raw', '-jsgf', 'grammar'], {
      cwd,
    });
    rmSync(cwd, { recursive: true });
    const heard = {
      text: stdout.trim(),
      language: normalizeLanguage('en'),
      confidence: 1,
      startTime: 0,
      endTime: 0,
    };
    return { type: stt.SpeechEventType.FINAL_TRANSCRIPT, alternatives: [heard] };
  }
}

class EspeakStream extends tts.ChunkedStream {
  label = 'espeak';

  protected async run(): Promise<void> {
    const { stdout } = await run('espeak-ng', ['--stdout', this.inputText], { encoding: 'buffer' });
    const pcm = new Int16Array(new Uint8Array(stdout.subarray(44)).buffer);
    const frame = new AudioFrame(pcm, ESPEAK_HZ, 1, pcm.length);
    this.queue.put({ requestId: 'one', segmentId: 'one', frame, final: true });
  }
}

class Espeak extends tts.TTS {
  label = 'espeak';

  synthesize(text: string, options?: APIConnectOptions): tts.ChunkedStream {
    return new EspeakStream(text, this, options);
  }

  stream(): never {
    throw new Error('eSpeak is given whole sentences');
  }
}

export default livekitAgent((parts) => ({
  session: new voice.AgentSession({
    stt: parts.stt ?? new Pocketsphinx({ streaming: false, interimResults: false }),
    tts: parts.tts ?? new Espeak(ESPEAK_HZ, 1, { streaming: false }),
    llm: parts.llm,
    vad: parts.vad,
  }),
  agent: new voice.Agent({ instructions: 'Take bookings.' }),
}));
