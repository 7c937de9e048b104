import { randomUUID } from 'node:crypto';

export const WHAT = "Deepgram's stand-in";
/** How Deepgram closes a stream that has failed on its side, or timed out. */
export const INTERNAL_ERROR = 1011;

export function errorBody(status: number, message: string): object {
  return {
    err_code: status < 500 ? 'Bad Request' : 'INTERNAL_SERVER_ERROR',
    err_msg: message,
    request_id: randomUUID(),
  };
}
