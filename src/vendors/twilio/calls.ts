import type { PhoneCall } from '../../contracts/transport.ts';
import { configError } from '../../errors/errors.ts';
import { sendJson } from '../messages.ts';
import type { HttpProtocol, ResponseSink } from '../protocol.ts';

/** From the range that North America keeps for fiction. */
const CALLER_NUMBER = '+12025550100';
const AGENT_NUMBER = '+12025550199';
/** The TwiML verbs that hand the caller to someone else. */
const TRANSFER = /<(Dial|Enqueue|Refer)\b/;

/** Gives Twilio's error, if it would refuse. */
type CallProtocol = (call: PhoneCall, form: URLSearchParams) => object | void;

function onCall(act: CallProtocol): HttpProtocol {
  return ({ body, query }, response, backing) => {
    const call = backing.phoneCall?.();
    if (!call || call.id !== query.get('call'))
      return sendJson(response, 404, {
        code: 20_404,
        message: 'The requested resource was not found',
        status: 404,
      });
    const refusal = act(call, new URLSearchParams(body.toString()));
    if (refusal) return sendJson(response, 400, { ...refusal, status: 400 });
    sendCall(response, call, query.get('account'));
  };
}

function sendCall(response: ResponseSink, { id, isOver }: PhoneCall, account: string | null): void {
  sendJson(response, 200, {
    sid: id,
    account_sid: account,
    from: CALLER_NUMBER,
    to: AGENT_NUMBER,
    direction: 'inbound',
    status: isOver ? 'completed' : 'in-progress',
    api_version: '2010-04-01',
  });
}

export const fetchCall = onCall(() => undefined);

/** New TwiML replaces the Media Stream, so any update ends the agent's part in the call. */
export const updateCall = onCall((call, form) => {
  const twiml = form.get('Twiml');
  if (/^(completed|canceled)$/.test(form.get('Status') ?? '')) return call.end('hangup');
  if (twiml === null && !form.has('Url')) return undefined;
  if (call.isOver) return { code: 21_220, message: 'Call is not in-progress. Cannot redirect.' };
  if (twiml !== null && /<Stream\b/.test(twiml))
    throw configError(
      "the agent moved the call to another Media Stream, which Twilio's stand-in cannot follow",
    );
  return call.end(twiml === null || TRANSFER.test(twiml) ? 'transfer' : 'hangup');
});
