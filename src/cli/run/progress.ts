import { fstatSync } from 'node:fs';
import type { SingleBar } from 'cli-progress';
import type { CaseResult } from '../../artifact/run.ts';
import { holds } from '../../artifact/status.ts';
import { real } from '../../clock/real.ts';
import { describeDuration } from '../../report/wording/amounts.ts';

/** A run that ends sooner needs no bar. */
const QUIET_MS = 2000;

/** A bar on standard error, which steps aside whenever something else is printed. */
export class Progress {
  readonly #bar: SingleBar;
  readonly #total: number;
  readonly #startMs = real.nowMs();
  readonly #timer = real.setTimeout(() => this.#show(), QUIET_MS);
  #done = 0;
  #failing = 0;
  #over = false;

  /** Undefined where a bar would be noise. `besideOutput`: cases are printed while it shows. */
  static async start(
    total: number,
    { besideOutput }: { besideOutput: boolean },
  ): Promise<Progress | undefined> {
    if (total < 2 || !process.stderr.isTTY || process.env.TERM === 'dumb' || process.env.CI) return undefined;
    // What goes into a pipe may reach the same screen at any moment.
    if (besideOutput && !process.stdout.isTTY && !fstatSync(process.stdout.fd).isFile()) return undefined;
    const { default: library } = await import('cli-progress');
    const options = {
      format: '{bar} {value}/{total} calls{notes}',
      barsize: 24,
      clearOnComplete: true,
      linewrap: true,
    };
    return new Progress(new library.SingleBar(options, library.Presets.shades_classic), total);
  }

  private constructor(bar: SingleBar, total: number) {
    this.#bar = bar;
    this.#total = total;
    // Ahead of the handler that says "Stopping".
    process.prependListener('SIGINT', this.end);
  }

  hide(): void {
    this.#bar.stop();
  }

  count(result: CaseResult, { regressed }: { regressed: boolean }): void {
    this.#done++;
    if (regressed || !holds(result)) this.#failing++;
    if (real.nowMs() - this.#startMs >= QUIET_MS) this.#show();
  }

  readonly end = (): void => {
    this.#over = true;
    real.clearTimeout(this.#timer);
    process.off('SIGINT', this.end);
    this.hide();
  };

  #show(): void {
    if (this.#over) return;
    const leftMs = ((real.nowMs() - this.#startMs) / this.#done) * (this.#total - this.#done);
    const notes = [
      this.#failing > 0 ? `, ${this.#failing} failing` : '',
      this.#done > 0 && leftMs >= 1000 ? `, about ${describeDuration(leftMs)} left` : '',
    ];
    this.hide();
    this.#bar.start(this.#total, this.#done, { notes: notes.join('') });
  }
}
