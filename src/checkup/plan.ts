import { checkedCasesFrom } from '../call/load.ts';
import { planOf } from '../call/plan.ts';
import { type Case, scenarioOf, withTransportOverrides } from '../scenario/case.ts';
import { casesFrom, type Selection } from '../scenario/load.ts';
import { applyOverrides, type Mapping, valueAt } from '../scenario/merge.ts';
import { OWN, PARTS } from '../scenario/parts.ts';
import { scenario as schema } from '../scenario/schema/scenario.ts';
import { TRANSPORT_NAMES, transportNamed } from '../transports/table.ts';
import type { Kind } from './kinds.ts';
import type { Subject } from './subject.ts';

/** A kind as a call to this agent, or the reason why there can be none. */
export type Planned = { readonly kind: Kind } & ({ readonly testCase: Case } | { readonly reason: string });

/** For an agent that asks its LLM for a greeting. */
const GREETING = 'Hello, how can I help?';

export function needsRecogniser({ written }: Kind): boolean {
  return schema.parse(written).turns.some((line) => line.stt ?? line.phantom);
}

/** The first kind must be the plain call. What is wrong with that one is wrong with the subject, and throws. */
export function plan(kinds: readonly Kind[], subject: Subject, selection: Selection): Planned[] {
  const transport = transportNamed(selection.transport);
  const options = { ...selection, dir: subject.dir, shownAs: subject.source ?? 'checkup' };
  const draft = (written: Mapping) => casesFrom(written, { ...options, transports: TRANSPORT_NAMES })[0]!;

  const plain = draft({ ...subject.settings, turns: kinds[0]!.written.turns });
  const own = ownModels(plain);
  const settings = applyOverrides(
    planOf(plain).agent.kind === 'builtin' ? {} : { llm: { greeting: GREETING } },
    subject.settings,
  );

  return kinds.map((kind, index) => {
    if (own.stt && needsRecogniser(kind)) return { kind, reason: 'the agent keeps its own recogniser' };
    if (own.tts && schema.parse(kind.written).turns.some((line) => line.tts))
      return { kind, reason: 'the agent keeps its own voice' };
    const written: Mapping = { ...applyOverrides(settings, kind.written), ...own, name: kind.name };
    // A caller who speaks at once may cut the greeting off, and that is no fault.
    if (valueAt(written, ['turns', 0, 'start']) !== undefined) delete written.first_speaker;
    const [refusal] = index === 0 ? [] : transport.refuses(scenarioOf(draft(written)));
    if (refusal) return { kind, reason: `on ${selection.transport}, ${refusal.why.replace(/;.*/, '')}` };
    return { kind, testCase: checkedCasesFrom(written, options)[0]! };
  });
}

/** The models that the agent keeps: by its own wish, or as a running worker that nothing has pointed at ours. */
function ownModels(subject: Case): Mapping {
  const { name, command } = scenarioOf(subject).agent;
  const plan = planOf(subject);
  const isRunning = name !== undefined && command === undefined && plan.agent.kind === 'remote';
  const stated = withTransportOverrides(subject.written, subject.transport);
  const kept = PARTS.filter(
    (part) => plan[part].kind === 'kept' || (isRunning && stated[part] === undefined),
  );
  return Object.fromEntries(kept.map((part) => [part, OWN]));
}
