import { field } from '../../realtime/detection.ts';
import { isMapping } from '../../scenario/merge.ts';

export const listIn = (holder: unknown, name: string): unknown[] => [field(holder, name) ?? []].flat();

/** A response must be an object, so Google's guide wraps a result in `output`, and Pipecat in `value`. */
export function resultText(response: unknown): string {
  const fields = Object.entries(isMapping(response) ? response : {}).filter(([key]) => key !== 'scheduling');
  const isWrapped = fields.length === 1 && ['output', 'value'].includes(fields[0]![0]);
  const result = isWrapped ? fields[0]![1] : Object.fromEntries(fields);
  return typeof result === 'string' ? result : JSON.stringify(result);
}
