import type { CaseOutcome } from '../call/run-case.ts';
import { type Mapping, valueAt, withValueAt } from '../scenario/merge.ts';
import type { Kind } from './kinds.ts';

const FIRST_WORDS = 10;
const MUTE = 22;
/** As a Pipecat entry lists the transport that it was started for. */
const PHONE_LINE = /^transport .*\((twilio|telnyx|plivo|exotel)\)$/;
/** Late, repeated, missing and unprompted finals. */
const OF_STREAMS = [4, 5, 6, 8];

/** Why the kind's fault cannot happen to this agent, if so. */
export function whyExempt({ number }: Kind, { turnSettings }: CaseOutcome): string | undefined {
  return OF_STREAMS.includes(number) && turnSettings?.hasInterims === false
    ? 'this is a fault of streaming, and its STT sends no interims'
    : undefined;
}

/** The calls that put a kind to this agent, given what its plain call showed. It must survive them all. */
export function callsOf(kind: Kind, { result, turnSettings }: CaseOutcome): Kind[] {
  const turns = valueAt(kind.written, ['turns']) as Mapping[];
  // A caller who is first cuts the greeting off, and so never meets an agent that is deaf while it greets.
  if (kind.number === FIRST_WORDS && result.greeting !== null) {
    const over = withValueAt(turns[0], ['start'], { after: 'agent_speaking', by: '200ms' });
    return [
      kind,
      { ...kind, written: { ...kind.written, label: 'speech over the greeting', turns: [over] } },
    ];
  }
  // A muted track in a LiveKit room, or a muted phone, goes on sending silence.
  const isLiveKit = turnSettings?.framework.startsWith('livekit') ?? result.transport === 'console';
  const isPhone = result.transport === 'twilio' || result.replaced?.some(({ what }) => PHONE_LINE.test(what));
  if (kind.number === MUTE && (isLiveKit || isPhone)) {
    const silent = turns.map(({ mute, ...line }) => (mute === undefined ? line : { silence: mute, ...line }));
    return [{ ...kind, written: { ...kind.written, turns: silent } }];
  }
  return [kind];
}
