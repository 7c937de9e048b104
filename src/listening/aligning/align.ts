import type { TimedWord, Utterance } from '../../contracts/speech.ts';
import { configError } from '../../errors/errors.ts';
import { type Cepstra, comparableCepstra, DIMENSIONS, HOP_SAMPLES } from './cepstra.ts';
import { type Chain, warp } from './warp.ts';

/** Dither leaves samples of this size in digital silence. */
const SILENT_PEAK = 2;
/** A recording with more pairs of frames than this is first aligned coarsely. */
const DIRECT_CELLS = 1_500_000;
const COARSE_FRAMES = 4;
/** Bounds the coarse pass's time and memory. At ten minutes it lets the speaker run 30 s off an even pace. */
const COARSE_CELLS = 24_000_000;
const FINE_RADIUS = 100;
/** A shorter gap is a stop consonant's closure, which belongs to the word that follows. */
const SHORTEST_PAUSE_FRAMES = 8;

/** A chain, and the word that each link is part of or, for a pause, comes before. */
type WordChain = Chain & { readonly word: Int32Array };

/** Finds the words of `reference`, a synthetic reading of the transcript, in a recording. Pauses belong to no word. */
export function alignRecording(pcm: Int16Array, reference: Utterance): Utterance {
  if (pcm.every((sample) => Math.abs(sample) <= SILENT_PEAK)) throw configError('holds no speech');
  const { words } = reference;
  if (words.length === 0) return { pcm, words };
  const [heard, sent] = comparableCepstra(pcm, reference.pcm);
  const pace = Math.min(2.5, Math.max(0.4, count(sent.isSpeech) / count(heard.isSpeech)));
  const chain = chainOf(sent, words, pace);
  const path =
    heard.frames * chain.word.length <= DIRECT_CELLS
      ? warp(heard.values, chain, new Int32Array(heard.frames), chain.word.length)
      : warpCoarselyFirst(heard, chain, chainOf(sent, words, pace * COARSE_FRAMES));
  return { pcm, words: path ? place(words, chain, path, pcm.length) : spread(words, pcm.length) };
}

function count(flags: Uint8Array): number {
  return flags.reduce((sum, flag) => sum + flag, 0) || 1;
}

/** One link for every `stride` frames of a word, and at least two, so that no word can be skipped. */
function chainOf(sent: Cepstra, words: readonly TimedWord[], stride: number): WordChain {
  const sizes = words.map((word) => Math.max(2, Math.round((word.end - word.start) / HOP_SAMPLES / stride)));
  const links = sizes.reduce((sum, size) => sum + size + 1, 1);
  const values = new Float32Array(links * DIMENSIONS);
  const isPause = new Uint8Array(links);
  const word = new Int32Array(links).fill(words.length);
  let link = 0;
  for (const [index, { start, end }] of words.entries()) {
    const size = sizes[index]!;
    const span = (end - start) / HOP_SAMPLES / size;
    word.fill(index, link, link + size + 1);
    isPause[link++] = 1;
    for (let i = 0; i < size; i++) average(sent, start / HOP_SAMPLES + i * span, span, values, link++);
  }
  isPause[link] = 1;
  return { values, isPause, word };
}

function average(source: Cepstra, from: number, span: number, target: Float32Array, row: number): void {
  const first = Math.min(source.frames - 1, Math.round(from));
  const frames = Math.max(1, Math.min(source.frames - first, Math.round(span)));
  for (let i = 0; i < frames * DIMENSIONS; i++) {
    target[row * DIMENSIONS + (i % DIMENSIONS)]! += (source.values[first * DIMENSIONS + i] ?? 0) / frames;
  }
}

function warpCoarselyFirst(heard: Cepstra, fine: WordChain, coarse: WordChain): Int32Array | undefined {
  const frames = Math.ceil(heard.frames / COARSE_FRAMES);
  const values = new Float32Array(frames * DIMENSIONS);
  const evenPace = new Int32Array(frames);
  const linksPerFrame = coarse.word.length / count(heard.isSpeech);
  for (let frame = 0, spoken = 0; frame < frames; frame++) {
    const first = frame * COARSE_FRAMES;
    average(heard, first, COARSE_FRAMES, values, frame);
    for (const flag of heard.isSpeech.subarray(first, first + COARSE_FRAMES)) spoken += flag;
    evenPace[frame] = spoken * linksPerFrame;
  }
  const path = warp(values, coarse, evenPace, Math.ceil(COARSE_CELLS / frames / 2));
  if (!path) return undefined;
  const centres = Int32Array.from(
    { length: heard.frames },
    (_, frame) => path[Math.floor(frame / COARSE_FRAMES)]!,
  );
  const fineLink = new Int32Array(coarse.word.length);
  for (let link = 0, at = 0; link < fineLink.length; link++) {
    while (fine.word[at]! < coarse.word[link]!) at++;
    fineLink[link] = coarse.isPause[link] ? at : fineLink[link - 1]! + COARSE_FRAMES;
  }
  return warp(
    heard.values,
    fine,
    centres.map((link) => fineLink[link]!),
    FINE_RADIUS,
  );
}

function place(
  words: readonly TimedWord[],
  chain: WordChain,
  path: Int32Array,
  samples: number,
): TimedWord[] {
  const firsts = new Int32Array(words.length).fill(-1);
  const ends = new Int32Array(words.length);
  for (const [frame, link] of path.entries()) {
    if (chain.isPause[link]) continue;
    const index = chain.word[link]!;
    if (firsts[index] === -1) firsts[index] = frame;
    ends[index] = frame + 1;
  }
  return words.map((word, index) => {
    const joined = index > 0 && firsts[index]! - ends[index - 1]! < SHORTEST_PAUSE_FRAMES;
    const first = joined ? ends[index - 1]! : firsts[index]!;
    return { ...word, start: first * HOP_SAMPLES, end: Math.min(samples, ends[index]! * HOP_SAMPLES) };
  });
}

/** For a recording too short to hold its transcript: every word gets an equal share. */
function spread(words: readonly TimedWord[], samples: number): TimedWord[] {
  if (samples < words.length) throw configError(`is too short to hold ${words.length} words`);
  const edge = (index: number): number => Math.floor((index * samples) / words.length);
  return words.map((word, index) => ({ ...word, start: edge(index), end: edge(index + 1) }));
}
