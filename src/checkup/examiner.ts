import type { CaseOutcome } from '../call/run-case.ts';
import type { Case } from '../scenario/case.ts';
import type { Selection } from '../scenario/load.ts';
import { qualified } from './caveats.ts';
import { type Finding, findingOf, notRun } from './finding.ts';
import type { Kind } from './kinds.ts';
import { livekitRemedy } from './livekit-remedies.ts';
import { pipecatRemedy } from './pipecat-remedies.ts';
import { plan } from './plan.ts';
import { qualifiedAsRealtime, realtimeRemedy, whyExemptAsRealtime } from './realtime.ts';
import type { Remedy } from './remedy.ts';
import type { Subject } from './subject.ts';
import { callsOf, whyExempt } from './variants.ts';

/** A finding, and the calls that were made for it. The last is the one that it tells of. */
export interface Examined {
  readonly finding: Finding;
  readonly outcomes: readonly CaseOutcome[];
}

interface Setting {
  readonly plain: Kind;
  readonly subject: Subject;
  readonly selection: Selection;
  /** Resolves to nothing once the checkup is interrupted. */
  readonly call: (testCase: Case, isTrial: boolean) => Promise<CaseOutcome | undefined>;
}

/** Puts kinds to an agent that has passed the plain call. */
export class Examiner {
  readonly #setting: Setting;
  readonly #plainCall: CaseOutcome;

  constructor(setting: Setting, plainCall: CaseOutcome) {
    this.#setting = setting;
    this.#plainCall = plainCall;
  }

  async examine(kind: Kind): Promise<Examined> {
    const exempt = whyExemptAsRealtime(kind, this.#plainCall) ?? whyExempt(kind, this.#plainCall);
    if (exempt) return { finding: notRun(kind, exempt), outcomes: [] };
    const examined = await this.#put(kind, []);
    const { finding, outcomes } = examined;
    const remedy = finding.check === undefined ? undefined : remedyFor(finding, outcomes.at(-1)!);
    if (!remedy) return examined;
    const trial = remedy.set && (await this.#put(kind, remedy.set)).finding;
    return { outcomes, finding: { ...finding, fix: remedy.text, ...(trial && triedOf(trial)) } };
  }

  async #put(kind: Kind, set: readonly string[]): Promise<Examined> {
    const { plain, subject, selection, call } = this.#setting;
    const changed = { ...selection, set: [...(selection.set ?? []), ...set] };
    const outcomes: CaseOutcome[] = [];
    let finding!: Finding;
    for (const entry of plan([plain, ...callsOf(kind, this.#plainCall)], subject, changed).slice(1)) {
      if ('reason' in entry) return { finding: notRun(kind, entry.reason), outcomes };
      const made = await call(entry.testCase, set.length > 0);
      if (!made) return { finding: notRun(kind, INTERRUPTED), outcomes };
      // A call in which no turn is taken may show no settings.
      const outcome = { ...made, turnSettings: made.turnSettings ?? this.#plainCall.turnSettings };
      outcomes.push(outcome);
      const found = findingOf(entry.kind, outcome.result, this.#plainCall.result);
      finding = qualifiedAsRealtime(found, kind, outcome) ?? qualified(found, kind, outcome);
      if (finding.status !== 'passed') break;
    }
    return { finding, outcomes };
  }
}

export const INTERRUPTED = 'the checkup was interrupted';

function remedyFor(finding: Finding, outcome: CaseOutcome): Remedy | undefined {
  const { number } = finding;
  const { result, turnSettings: now } = outcome;
  const ofModel = realtimeRemedy(finding, outcome);
  if (ofModel || !now) return ofModel;
  return now.framework === 'pipecat'
    ? pipecatRemedy(number, now, result)
    : livekitRemedy(number, now, result);
}

function triedOf({ status, cause }: Finding): Pick<Finding, 'tried'> {
  if (status === 'passed') return { tried: 'With that setting it passes.' };
  return status === 'failed' ? { tried: `With that setting alone, ${cause}` } : {};
}
