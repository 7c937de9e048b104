import { sleep } from '../clock/clock.ts';
import type { HostedCall } from '../contracts/agent.ts';
import type { Llm, LlmReply, LlmRequest, ToolOutcome } from '../contracts/parts.ts';
import type { LlmRule, LlmSettings } from '../scenario/schema/llm.ts';
import { matchPattern, parsePattern } from './pattern.ts';
import { fillData, fillText } from './template.ts';

const DEFAULT_ON_ERROR = 'Sorry, something went wrong.';

type Context = Pick<HostedCall, 'clock' | 'trace'>;

/** An LLM that answers by rules, keyed on what was heard. */
export function createLlm(settings: LlmSettings, context: Context): Llm {
  const patterns = settings.rules.flatMap((rule) =>
    rule.when.map((when) => ({ rule, tokens: parsePattern(when) })),
  );

  function replyTo({ heard, outcomes = [] }: LlmRequest): LlmReply {
    for (const { rule, tokens } of patterns) {
      const captures = matchPattern(tokens, heard);
      if (captures) return follow(rule, new Map([['heard', heard], ...captures]), outcomes);
    }
    return { text: fillText(settings.otherwise, new Map([['heard', heard]])) };
  }

  return {
    greeting: settings.greeting,
    respond: (request) => think(settings, context, () => replyTo(request)),
  };
}

/** Takes `llm.think` over a reply, and writes it to the trace. */
export async function think(settings: LlmSettings, { clock, trace }: Context, compose: () => LlmReply) {
  trace.note({ note: 'llm_started' });
  await sleep(clock, settings.think);
  const reply = compose();
  trace.note({ note: 'llm_finished' });
  if (!reply.text.trim() && !reply.call) trace.note({ note: 'llm_silent' });
  if (reply.text) trace.emit({ event: 'llm_text', text: reply.text });
  return reply;
}

function follow(rule: LlmRule, values: Map<string, unknown>, outcomes: readonly ToolOutcome[]): LlmReply {
  for (const outcome of outcomes) {
    if ('error' in outcome) {
      return { text: fillText(rule.on_error ?? DEFAULT_ON_ERROR, values.set('error', outcome.error)) };
    }
    values.set('result', outcome.result ?? null);
  }
  const next = rule.call[outcomes.length];
  if (!next) return { text: fillText(rule.say ?? '', values) };
  return {
    text: outcomes.length === 0 ? fillText(rule.say_first ?? '', values) : '',
    call: { name: next.name, arguments: fillData(next.args, values) as Record<string, unknown> },
  };
}
