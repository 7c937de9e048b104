import { type AudioFile, openAudio } from '../../src/pcm/read-audio.ts';

/** Opens a file and reads it, as a call does. `channels` and `sha256` are those of the whole file. */
export async function readAudio(path: string, options: Parameters<AudioFile['read']>[0]) {
  const file = await openAudio(path, options.shownAs);
  return { pcm: file.read(options), channels: file.channels, sha256: file.sha256 };
}
