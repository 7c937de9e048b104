import { isDeepStrictEqual } from 'node:util';

function outline({ turns, checks }) {
  return {
    commits: turns.map(({ commits }) => commits.map(({ text, reason }) => ({ text, reason }))),
    tools: turns.map((turn) => turn.tool_calls),
    checks: checks.map(({ name, turn, status }) => ({ name, turn, status })),
  };
}

/** The calls whose commits, tool calls or check results depend on the clock. */
export function differingCalls(virtual, wall) {
  return virtual.filter((result, index) => !isDeepStrictEqual(outline(result), outline(wall[index])));
}
