import { toMs } from '../../clock/samples.ts';
import { configError } from '../../errors/errors.ts';
import type { Scenario } from '../../scenario/schema/scenario.ts';

type Written = Pick<Scenario, 'endpointing' | 'interruption'>;

/** The scenario's keys, for the agent to apply. One that is undefined leaves the agent's own setting alone. */
export interface TurnTakingSettings {
  readonly endpointing: Pick<Written['endpointing'], 'profile' | 'vad' | 'turn_detector'> & {
    readonly min_delay_ms?: number;
    readonly max_delay_ms?: number;
  };
  readonly interruption: {
    readonly min_duration_ms?: number;
    readonly min_words?: number;
    readonly false_timeout_ms?: number;
  };
}

const DURATION = /_(delay|duration|timeout)$/;

/** Hands the settings over, and notices which of them the agent reads. */
export class TurnTaking {
  readonly settings: TurnTakingSettings;
  /** From the scenario's key to the name that the agent would read. */
  readonly #unread = new Map<string, string>();

  constructor({ endpointing, interruption }: Written) {
    this.settings = {
      endpointing: this.#watched('endpointing', endpointing),
      interruption: this.#watched('interruption', interruption),
    };
  }

  honours(key: string): void {
    this.#unread.delete(key);
  }

  refuseUnread(): void {
    if (this.#unread.size === 0) return;
    const [keys, names] = [this.#unread.keys(), this.#unread.values()].map((list) => [...list].join(', '));
    throw configError(
      `the scenario sets ${keys}, which the agent never read: apply ${names} from defineAgent's context, or remove the setting`,
    );
  }

  #watched(group: string, written: object): object {
    const settings = {};
    for (const [key, value] of Object.entries(written) as [string, unknown][]) {
      if (value === undefined) continue;
      const name = DURATION.test(key) ? `${key}_ms` : key;
      this.#unread.set(`${group}.${key}`, `${group}.${name}`);
      Object.defineProperty(settings, name, {
        enumerable: true,
        get: () => {
          this.honours(`${group}.${key}`);
          return name === key ? value : toMs(value as number);
        },
      });
    }
    return settings;
  }
}
