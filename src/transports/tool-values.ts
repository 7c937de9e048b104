import { attempt } from '../errors/errors.ts';
import { isMapping } from '../scenario/merge.ts';
import type { ToolFailure } from '../trace/events.ts';

const PYTHON_TOKEN = /'((?:[^'\\]|\\.)*)'|"((?:[^"\\]|\\.)*)"|\b(?:True|False|None)\b|,?\s*\)|\(/gs;
const PYTHON_ESCAPE = /\\(?:x([\da-f]{2})|u([\da-f]{4})|U([\da-f]{8})|(.))/gs;
const IN_JSON: Record<string, string> = { True: 'true', False: 'false', None: 'null', '(': '[' };
const ESCAPED: Record<string, string> = { n: '\n', r: '\r', t: '\t' };

/** What LiveKit's SDKs and Pipecat tell the LLM in place of a tool's own answer. */
const FAILURES: Record<ToolFailure, RegExp> = {
  crashed: /^(An internal error occurred|The function `.*` failed and returned no result)/,
  rejected: /^(Error parsing arguments for|Invalid arguments for) /,
  missing: /^(Unknown function: |The function `.*` is not currently available)/,
  cancelled: /^(CANCELLED($|:)|the tool was cancelled$)/,
};

export function failureIn(output: unknown): ToolFailure | undefined {
  const known = Object.keys(FAILURES) as ToolFailure[];
  return typeof output === 'string' ? known.find((failure) => FAILURES[failure].test(output)) : undefined;
}

/** A model may write arguments that are not an object. They are kept, under `raw`. */
export function toolArguments(json: string): Record<string, unknown> {
  const value = json.trim() === '' ? {} : parsed(json);
  return isMapping(value) ? value : { raw: json };
}

/** The Node SDK sends a result as JSON, and the Python SDK as `str()` of it. Anything else stays text. */
export function toolResult(text: string): unknown {
  const json = parsed(text);
  if (json !== undefined) return json;
  const looksLikePython = /^[[{(]|^(True|False|None)$/.test(text);
  const python = looksLikePython ? parsed(text.replace(PYTHON_TOKEN, asJson)) : undefined;
  return python === undefined ? text : python;
}

function asJson(token: string, single: string | undefined, double: string | undefined): string {
  const quoted = single ?? double;
  if (quoted === undefined) return IN_JSON[token] ?? ']';
  return JSON.stringify(
    quoted.replace(PYTHON_ESCAPE, (escape, byte?: string, short?: string, long?: string, letter?: string) => {
      if (letter !== undefined) return ESCAPED[letter] ?? letter;
      const point = Number.parseInt(byte ?? short ?? long!, 16);
      return point > 0x10ffff ? escape : String.fromCodePoint(point);
    }),
  );
}

function parsed(json: string): unknown {
  return attempt((): unknown => JSON.parse(json));
}
