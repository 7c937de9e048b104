import type { RenderedTurn } from '../caller/script.ts';
import type { Streams } from '../clock/random.ts';
import type { Utterance } from '../contracts/speech.ts';
import { AudiosimError, configError } from '../errors/errors.ts';
import { dtmfTones } from '../pcm/dtmf.ts';
import { applyGain } from '../pcm/levels.ts';
import type { Scenario } from '../scenario/schema/scenario.ts';
import type { Turn } from '../scenario/schema/turn.ts';
import { sentText, speechParts } from '../scenario/speech.ts';
import { speak } from '../tts-fake/voice.ts';
import type { Inputs } from './inputs.ts';

interface RenderContext {
  readonly caller: Scenario['caller'];
  readonly inputs: Inputs;
  readonly random: Streams;
}

const NOTHING: Utterance = { pcm: new Int16Array(0), words: [] };

/** Makes the audio of a line before the call, so that nothing slow happens during it. */
export async function renderLine(line: Turn, turn: number, context: RenderContext): Promise<RenderedTurn> {
  const keys = line.dtmf && dtmfTones(line.dtmf.digits);
  const { pcm, words } =
    keys && line.dtmf?.as !== 'events' ? { ...keys, words: [] } : await audioOf(line, turn, context);
  const gainDb = line.gain_db ?? context.caller.gain_db;
  return {
    turn,
    line,
    utterance: { words, pcm: gainDb === 0 ? pcm : applyGain(pcm, gainDb) },
    length: line.silence ?? line.mute ?? keys?.pcm.length ?? pcm.length,
    presses: keys && line.dtmf?.as !== 'tones' ? keys.presses : [],
  };
}

async function audioOf(
  line: Turn,
  turn: number,
  { caller, inputs, random }: RenderContext,
): Promise<Utterance> {
  if (line.say !== undefined && line.voice === undefined && caller.voiceCommand) {
    return speakByCommand(line.say, caller.voiceCommand, inputs);
  }
  if (line.say !== undefined) {
    return speak(speechParts(line.say), {
      voice: line.voice ?? caller.voice,
      rate: line.rate ?? caller.rate,
    });
  }
  if (line.sound) {
    const { renderSound } = await import('../caller/sounds/sounds.ts');
    const pcm = renderSound(line.sound, {
      random: random(`sound ${turn}`),
      speak: (text, voice) => speak([text], { voice }).pcm,
    });
    return { pcm, words: [] };
  }
  if (!line.play) return NOTHING;
  const key = `turns.${turn - 1}.play`;
  const pcm = await inputs.audio(line.play, key);
  const text = sentText(line);
  if (!text) return { pcm, words: [] };
  return aligned(
    pcm,
    text,
    inputs.shownAs(line.play.file, key),
    'check the file, its channel and its stretch',
  );
}

async function speakByCommand(say: string, command: readonly string[], inputs: Inputs): Promise<Utterance> {
  const { CommandVoice } = await import('../providers/voice-command/voice.ts');
  const shownAs = inputs.shownAs('caller.voice.command', 'caller.voice.command');
  const voice = new CommandVoice(command, {
    dir: inputs.dir,
    shownAs,
    align: (pcm, text) => aligned(pcm, text, shownAs, 'check that the program says its text'),
  });
  for (const file of voice.projectFiles) inputs.add(file);
  return voice.speak(speechParts(say));
}

async function aligned(pcm: Int16Array, text: string, shownAs: string, fix: string): Promise<Utterance> {
  const { alignRecording } = await import('../listening/aligning/align.ts');
  try {
    return alignRecording(pcm, speak([text], { voice: 'rms' }));
  } catch (error) {
    if (!(error instanceof AudiosimError)) throw error;
    throw configError(`${shownAs}  ${error.message}: ${fix}`);
  }
}
