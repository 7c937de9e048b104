import type { Samples } from '../../clock/samples.ts';
import type { Hearings } from '../hearing/hearing.ts';
import { firstIndex } from '../spans.ts';
import type { Timeline } from '../timeline.ts';

/** Which line each thing in the trace belongs to. 0 is the greeting. */
export interface Owners {
  /** By the entry's index. */
  readonly ofEntry: Int32Array;
  /** The line that the agent was answering at this time. */
  answeringAt(time: Samples): number;
}

/**
 * What the agent does belongs to the line whose commit caused it. What it does unprompted belongs to the
 * line that the caller began once the agent was done.
 */
export function findOwners(timeline: Timeline, { finals, commits }: Hearings): Owners {
  const ofEntry = new Int32Array(timeline.entries.length);
  const heardAs = new Map([...finals, ...commits].map(({ index, turn }) => [index, turn]));
  const changes: { at: Samples; turn: number }[] = [];
  const toolOwners = new Map<string, number>();
  let thinkingFor: number[] = [];
  let latest = 0;
  let answering = 0;
  /** As `answering`, but no slow tool takes it back to an earlier line. */
  let prompted = 0;
  let greeted = false;
  let speaking = false;

  timeline.entries.forEach((entry, index) => {
    const before = answering;
    let owner: number | undefined;
    if (entry.kind === 'note') {
      const { note } = entry;
      if (note.note === 'line') {
        latest = note.turn;
        const script = timeline.script[latest - 1];
        const prompts = script?.say !== undefined || script?.play !== undefined || script?.dtmf !== undefined;
        const waited = script?.start.after === 'agent_done' && !script.hangup;
        if (waited || (prompts && !timeline.shows('commits')) || (answering === 0 && !greeted))
          answering = prompted = latest;
      } else if (note.note === 'llm_started')
        thinkingFor.push(note.onLatestTurn ? Math.max(answering, prompted) : answering);
      else if (note.note === 'llm_finished') answering = thinkingFor.shift() ?? answering;
      else if (note.note === 'speech_requested' || note.note === 'playout_started') greeted = true;
      if (note.note === 'speech_requested') owner = answering;
    } else if (entry.kind === 'event') {
      const { event } = entry;
      owner = heardAs.get(index);
      // A tool that waited while another agent held the call answers the line that ended the wait.
      if (event.event === 'agent_handoff') toolOwners.clear();
      if (event.event === 'turn_committed') {
        answering = prompted = owner ?? latest;
        thinkingFor = [];
      } else if (event.event === 'tool_execution_started') {
        toolOwners.set(event.call_id, answering);
        owner = answering;
      } else if (event.event === 'tool_execution_completed') {
        answering = toolOwners.get(event.call_id) ?? answering;
        owner = answering;
      } else if (event.event === 'agent_state_changed') speaking = event.to_state === 'speaking';
      else if (event.event === 'dtmf_received' && !speaking) answering = latest;
      else if (event.event === 'llm_text' || event.event === 'agent_handoff') owner = answering;
      else if (event.event === 'transcript_final' && event.role === 'agent') {
        greeted = true;
        owner = answering;
      }
      // The recorder writes an event's frame just before the event.
      const previous = timeline.entries[index - 1];
      if (
        owner !== undefined &&
        previous?.kind === 'frame' &&
        previous.frame.frame_type !== 'AudioRawFrame'
      ) {
        ofEntry[index - 1] = owner;
      }
    }
    ofEntry[index] = owner ?? latest;
    if (answering !== before) changes.push({ at: entry.at, turn: answering });
  });

  return {
    ofEntry,
    answeringAt: (time) => changes[firstIndex(changes, (change) => change.at > time) - 1]?.turn ?? 0,
  };
}
