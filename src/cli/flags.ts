import { type Command, InvalidArgumentError } from 'commander';
import type { Selection } from '../scenario/load.ts';
import { chosenTransport, DEFAULT_TRANSPORT } from '../transports/default.ts';

export function repeatable(value: string, earlier: readonly string[] = []): string[] {
  return [...earlier, value];
}

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (value: string) => number {
  return (value) => {
    const number = /^-?\d+$/.test(value) ? Number(value) : Number.NaN;
    if (number >= min && number <= max) return number;
    const range =
      max < Number.MAX_SAFE_INTEGER ? ` from ${min} to ${max}` : min < 0 ? '' : `, ${min} or more`;
    throw new InvalidArgumentError(`It must be a whole number${range}.`);
  };
}

export interface SelectionFlags extends Omit<Selection, 'transport' | 'tags' | 'cwd'> {
  /** Absent where the user named none. */
  readonly transport?: string;
  readonly tag?: string[];
}

export const TRANSPORT_FLAG = [
  '--transport <name>',
  `how the audio reaches the agent (default: ${DEFAULT_TRANSPORT})`,
] as const;
export const FILTER_FLAG = [
  '--filter <text>',
  'only the cases whose id holds this text; can be repeated',
  repeatable,
] as const;

/** The flags of every command that reads scenarios. */
export function withSelectionFlags(command: Command): Command {
  return command
    .option(...TRANSPORT_FLAG)
    .option('--set <key=value>', 'override a scenario key; can be repeated', repeatable)
    .option('--seed <n>', 'the seed of every random fault', wholeNumber(Number.MIN_SAFE_INTEGER))
    .option(...FILTER_FLAG)
    .option('--tag <tag>', 'only the cases with this tag; can be repeated', repeatable);
}

export function selectionOf({ transport, set, seed, filter, tag }: SelectionFlags) {
  return { ...chosenTransport(transport), set, seed, filter, tags: tag };
}
