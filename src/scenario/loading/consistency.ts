import { splitWords } from '../../text/words.ts';
import { answersOf, leavesScript } from '../answers.ts';
import type { Path } from '../merge.ts';
import { isTimezone, readNow } from '../now.ts';
import { planParts } from '../parts.ts';
import { type Problem, under } from '../problem.ts';
import { MAX_CALL, PAST_MAX_CALL, type Scenario } from '../schema/scenario.ts';
import { ACTIONS, type Turn } from '../schema/turn.ts';
import { pauseProblem, pausesAfter, sentText, speechParts } from '../speech.ts';
import { callerProblems } from './caller-problems.ts';
import { DATA_KEYS } from './doubts.ts';

/** The time that a word takes to say and to align grows faster than its length. */
const MAX_WORD_LENGTH = 200;
const SPOKEN_KEYS = new Set(
  'say text phantom mishear transcript with insert say_first on_error greeting otherwise'.split(' '),
);

/** Keys of a line that mean something only with one of these actions. */
const NEEDS_ACTION: Partial<Record<keyof Turn, readonly (typeof ACTIONS)[number][]>> = {
  text: ['play'],
  voice: ['say'],
  rate: ['say'],
  gain_db: ['say', 'play', 'sound', 'dtmf'],
  mishear: ['say', 'play'],
  transcript: ['say', 'play'],
  stt: ['say', 'play'],
  end_of_turn: ['say', 'play'],
};

/** Faults that lie between keys, where the schema sees each key alone. */
export function inconsistencies(scenario: Scenario): Problem[] {
  return [
    ...agentProblems(scenario),
    ...callerProblems(scenario),
    ...timeProblems(scenario),
    ...knownFailureProblems(scenario),
    ...lengthProblems(scenario),
    ...longWords(scenario.turns, ['turns']),
    ...longWords(scenario.llm, ['llm']),
    ...scenario.turns.flatMap((line, index) =>
      under(['turns', index], [...lineProblems(line), ...ignoredKeys(line, index, scenario)]),
    ),
    ...answersOf(scenario).flatMap(({ line }, index) =>
      under(['caller', 'answers', index], [...lineProblems(line), ...ignoredKeys(line, Infinity, scenario)]),
    ),
  ];
}

function agentProblems({ agent }: Scenario): Problem[] {
  if (agent.entry === undefined || agent.module === undefined) return [];
  return [
    {
      path: ['agent', 'entry'],
      message: 'and agent.module both name the agent: keep one, and set the other to null',
    },
  ];
}

function knownFailureProblems(scenario: Scenario): Problem[] {
  const { known_failure: known, turns } = scenario;
  const beyond = known?.turn?.find((turn) => turn > turns.length);
  if (beyond === undefined || leavesScript(scenario)) return [];
  return [
    {
      path: ['known_failure', 'turn'],
      message: `names turn ${beyond}, but the last turn is ${turns.length}`,
    },
  ];
}

function timeProblems(scenario: Scenario): Problem[] {
  const { now, timezone, timeout, endpointing, llm_latency } = scenario;
  const problems: Problem[] = [];
  if (!isTimezone(timezone)) {
    problems.push({
      path: ['timezone'],
      message: `must be a zone such as UTC or Europe/Paris (got ${timezone})`,
    });
  } else if (!readNow(now, timezone)) {
    problems.push({
      path: ['now'],
      message: `must be a date and time such as 2026-06-12T09:00:00Z (got ${now})`,
    });
  }
  if (llm_latency !== undefined && planParts(scenario).llm.kind !== 'kept') {
    problems.push({
      path: ['llm_latency'],
      message: 'goes with llm: own. For the scripted model, write llm.think',
    });
  }
  if (timeout === 0) problems.push({ path: ['timeout'], message: 'must be longer than 0, such as 15s' });
  if ((endpointing.min_delay ?? 0) > (endpointing.max_delay ?? Infinity)) {
    problems.push({ path: ['endpointing', 'max_delay'], message: 'is shorter than min_delay: raise it' });
  }
  return problems;
}

/** A pause is made into audio before the call, so this cannot wait for the call to reach its limit. */
function lengthProblems({ turns }: Scenario): Problem[] {
  let quiet = 0;
  for (const [index, { say = '', silence, mute }] of turns.entries()) {
    quiet += silence ?? mute ?? 0;
    for (const part of speechParts(say)) quiet += typeof part === 'string' ? 0 : part.pause || 0;
    if (quiet > MAX_CALL) return [{ path: ['turns', index], message: `takes the call ${PAST_MAX_CALL}` }];
  }
  return [];
}

function longWords(value: unknown, path: Path): Problem[] {
  const key = String(path.findLast((step) => typeof step === 'string'));
  if (typeof value === 'object' && value !== null && !DATA_KEYS.has(key)) {
    const children = Array.isArray(value) ? [...value.entries()] : Object.entries(value);
    return children.flatMap(([step, child]) => longWords(child, [...path, step]));
  }
  if (typeof value !== 'string' || value.length <= MAX_WORD_LENGTH || !SPOKEN_KEYS.has(key)) return [];
  if (splitWords(value).every((word) => word.length <= MAX_WORD_LENGTH)) return [];
  return [{ path, message: `has a word over the limit of ${MAX_WORD_LENGTH} characters: put spaces in it` }];
}

function lineProblems(line: Turn): Problem[] {
  const [action, second] = ACTIONS.filter((name) => line[name] !== undefined);
  if (!action) return [{ path: [], message: `does nothing: give it one of ${ACTIONS.join(', ')}` }];
  if (second)
    return [{ path: [second], message: `cannot share a line with ${action}: start a new line with "- "` }];

  const problems: Problem[] = Object.entries(NEEDS_ACTION)
    .filter(([key, actions]) => line[key as keyof Turn] !== undefined && !actions.includes(action))
    .map(([key, actions]) => ({
      path: [key],
      message: `goes with ${actions.join(' or ')}, not ${action}: remove it`,
    }));
  const add = (key: string, message: string) => problems.push({ path: [key], message });

  if (line.say !== undefined) {
    const wrongPause = pauseProblem(line.say);
    if (wrongPause) add('say', wrongPause);
    else if (!/[\p{L}\p{N}]/u.test(sentText(line)))
      add('say', 'has no words: write some, or use silence: 2s');
  }
  if (line.play && line.text === undefined) {
    add('play', 'needs text: add what the recording says, or text: "" if it holds no speech');
  }
  if (line.text !== undefined && /\[\s*pause/i.test(line.text)) {
    add('text', 'cannot hold a [pause]: a recording brings its own, so remove it');
  }
  const places = pausesAfter(line.say ?? '').length + 1;
  if (line.end_of_turn && line.end_of_turn.length !== 1 && line.end_of_turn.length !== places) {
    add('end_of_turn', `needs one probability for each pause and one for the end, ${places} in all`);
  }
  return problems;
}

function ignoredKeys(line: Turn, index: number, scenario: Scenario): Problem[] {
  const problems: Problem[] = [];
  const refuse = (key: keyof Turn, message: string) => {
    if (line[key] !== undefined) problems.push({ path: [key], message });
  };
  const { stt, tts } = planParts(scenario);
  if (stt.kind === 'kept') {
    for (const key of ['mishear', 'transcript', 'stt', 'phantom', 'end_of_turn'] as const) {
      refuse(key, "needs audiosim's recogniser, but stt is own: remove one of the two");
    }
  }
  if (tts.kind === 'kept') refuse('tts', "needs audiosim's voice, but tts is own: remove one of the two");
  if (scenario.endpointing.turn_detector === undefined) {
    refuse('end_of_turn', 'needs a detector that reads it: set endpointing.turn_detector to scripted');
  }
  if (index < scenario.turns.length - 1 && !line.if)
    refuse('hangup', 'ends the call: remove the lines after it');
  return problems;
}
