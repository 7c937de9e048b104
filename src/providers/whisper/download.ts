import { createWriteStream, mkdirSync, renameSync, rmSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { SingleBar } from 'cli-progress';
import { real } from '../../clock/real.ts';
import { AudiosimError, configError, infraError, messageOf } from '../../errors/errors.ts';
import { explainFileError } from '../../files/explain.ts';
import { draftOf, removeStaleDrafts } from '../../files/leftovers.ts';
import { MEGABYTE } from '../../files/read.ts';
import { missingFiles } from './model.ts';

const STALL_MS = 60_000;
/** Smaller files are in before a bar could be read. */
const MIN_BAR_BYTES = 4 * MEGABYTE;

/** Brings whatever `folder` lacks of a model from the hub. Each file is written whole or not at all. */
export async function downloadModel(hubId: string, folder: string): Promise<void> {
  const missing = missingFiles(folder);
  if (missing.length > 0) process.stderr.write(`Downloading ${hubId} into the cache, once\n`);
  for (const file of missing) {
    try {
      await download(hubId, file, join(folder, file));
    } catch (error) {
      if (error instanceof AudiosimError) throw error;
      if (error instanceof Error && 'path' in error) {
        throw infraError(`${hubId} cannot be stored: ${explainFileError(error)}, with AUDIOSIM_CACHE_DIR`);
      }
      const reason = messageOf((error as Error).cause ?? error);
      throw infraError(
        `${hubId} could not be downloaded (${reason}): try again, set HF_ENDPOINT to a mirror, or name a folder that holds the model`,
      );
    }
  }
}

async function download(hubId: string, file: string, path: string): Promise<void> {
  const { HF_ENDPOINT, HF_TOKEN } = process.env;
  const url = `${(HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '')}/${hubId}/resolve/main/${file}`;
  const stalled = new AbortController();
  const timer = real.setTimeout(
    () => stalled.abort(new Error(`nothing came for ${STALL_MS / 1000} s`)),
    STALL_MS,
  );
  const draft = draftOf(path);
  // Off a terminal, a line every few seconds.
  const bar = new SingleBar({
    format: `  {bar} {percentage}% of {megabytes} MB  ${file}`,
    barsize: 24,
    noTTYOutput: true,
    notTTYSchedule: 5000,
    linewrap: true,
  });
  try {
    const response = await fetch(url, {
      signal: stalled.signal,
      headers: HF_TOKEN ? { authorization: `Bearer ${HF_TOKEN}` } : {},
    });
    if ([401, 403, 404].includes(response.status)) {
      throw configError(
        `the hub has no ${file} for ${hubId} (status ${response.status}): name a Whisper model exported to ONNX, such as Xenova/whisper-base.en. A private one needs HF_TOKEN`,
      );
    }
    if (!response.ok || !response.body) throw new Error(`status ${response.status}`);
    if (response.headers.get('content-type')?.includes('text/html'))
      throw new Error('a web page came instead');
    const total = Number(response.headers.get('content-length'));
    if (total >= MIN_BAR_BYTES) bar.start(total, 0, { megabytes: Math.round(total / MEGABYTE) });
    mkdirSync(dirname(path), { recursive: true });
    await pipeline(async function* () {
      for await (const chunk of response.body as AsyncIterable<Uint8Array>) {
        timer.refresh();
        bar.increment(chunk.length);
        yield chunk;
      }
    }, createWriteStream(draft));
    renameSync(draft, path);
    removeStaleDrafts(path);
  } finally {
    real.clearTimeout(timer);
    bar.stop();
    rmSync(draft, { force: true });
  }
}
