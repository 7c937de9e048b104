// Pipecat can have the LLM open each reply with a mark that says whether the caller has finished.
import type { ChatRequest } from '../contracts/chat.ts';

const DEFAULT_MARKERS = ['●', '◐', '○'];

/** The first is for a finished turn. Over a wire, only the instructions show that they are wanted. */
export function markersOf({ turnMarkers, messages }: ChatRequest): readonly string[] {
  const asksForThem = messages.some(
    ({ role, text }) => role === 'system' && DEFAULT_MARKERS.every((marker) => text.includes(marker)),
  );
  return turnMarkers ?? (asksForThem ? DEFAULT_MARKERS : []);
}

/** A model does as it is told, so a rule need not write the mark for a finished turn. */
export function marked(text: string, markers: readonly string[]): string {
  const needsOne = markers[0] && text.trim() && !markers.some((marker) => text.includes(marker));
  return needsOne ? `${markers[0]} ${text}` : text;
}

/** What is left for the caller to hear. */
export function unmarked(text: string, [finished, ...unfinished]: readonly string[]): string {
  if (finished === undefined) return text;
  return unfinished.some((marker) => text.includes(marker)) ? '' : text.replace(finished, '').trim();
}
