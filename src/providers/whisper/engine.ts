import { real } from '../../clock/real.ts';
import { configError, infraError } from '../../errors/errors.ts';
import { Child } from '../../processes/child.ts';
import type { Answer, Request } from './messages.ts';
import { baseLanguage, precisionOf } from './model.ts';

/** Takes up to 30 s of speech. */
export type Transcribe = (pcm: Int16Array) => Promise<string>;

type Reply = Exclude<Answer, { error: string }>;

/** Whisper's notes on what is not speech, such as [BLANK_AUDIO] and (coughs), and its mark for a new speaker. */
const NOT_SPEECH = /\[[^\]]*\]?|\([^)]*\)?|\*[^*]*\*|[♪♫]|>>/g;

/** For one answer. The watchdog leaves Whisper alone, so this is what ends a wait on it. */
const LIMIT_MINUTES = 5;

/** By folder. */
const engines = new Map<string, Engine>();

/** Loads the model in `folder`, once in the life of this process. */
export async function loadWhisper(library: string, folder: string, language: string): Promise<Transcribe> {
  let engine = engines.get(folder);
  if (!engine?.isAlive) engines.set(folder, (engine = new Engine(library, folder)));
  const { multilingual } = await engine.loaded;
  const base = baseLanguage(language);
  if (!multilingual && base !== 'en') {
    throw configError(
      `this Whisper model knows only English, and the language is ${language}: name one without .en, such as Xenova/whisper-base`,
    );
  }
  return async (pcm) => {
    // A view would be sent with all the audio behind it.
    const { text } = await engine.ask({ kind: 'transcribe', pcm: pcm.slice(), language: base });
    const words = text.replace(NOT_SPEECH, ' ').replace(/\s+/g, ' ').trim();
    return /[\p{L}\p{N}]/u.test(words) ? words : '';
  };
}

class Engine {
  readonly loaded: Promise<Reply>;
  isAlive = true;
  readonly #child = Child.fork<Request, Answer>('providers/whisper/model-process.js', [], {
    stdio: ['ignore', 'ignore', 'ignore'],
  });
  readonly #waiting: ((answer: Answer) => void)[] = [];
  readonly #limit = real.setTimeout(() => this.#giveUp(), LIMIT_MINUTES * 60_000).unref();

  constructor(library: string, folder: string) {
    this.#child.onMessage((answer) => this.#take(answer));
    void this.#child.exited.then(({ status, signal, startError }) => {
      const how = signal ?? `status ${status}`;
      this.#end(startError?.message ?? `its process ended with ${how}; it needs over 1 GB of memory`);
    });
    this.loaded = this.ask({ kind: 'load', library, folder, precision: precisionOf(folder) });
    this.loaded.catch(() => {
      this.isAlive = false;
      this.#child.kill();
    });
  }

  ask(request: Request): Promise<Reply> {
    return new Promise((resolve, reject) => {
      if (!this.isAlive) return reject(infraError('Whisper failed: its process has ended'));
      const what = request.kind === 'load' ? 'did not load' : 'failed';
      const fix = request.kind === 'load' ? ". Check the model's files, and reinstall the package" : '';
      this.#waiting.push((answer) =>
        'error' in answer
          ? reject(infraError(`Whisper ${what}: ${answer.error.slice(0, 400)}${fix}`))
          : resolve(answer),
      );
      if (this.#waiting.length === 1) this.#limit.refresh();
      this.#child.keepAlive(true);
      this.#child.send(request);
    });
  }

  #take(answer: Answer): void {
    this.#waiting.shift()?.(answer);
    this.#limit.refresh();
    // An idle model does not keep this process from ending, and ends with it.
    if (this.#waiting.length === 0) this.#child.keepAlive(false);
  }

  #giveUp(): void {
    if (this.#waiting.length === 0) return;
    this.#end(`it gave no answer in ${LIMIT_MINUTES} minutes, so try a smaller model`);
    this.#child.kill();
  }

  #end(error: string): void {
    this.isAlive = false;
    while (this.#waiting.length > 0) this.#take({ error });
  }
}
