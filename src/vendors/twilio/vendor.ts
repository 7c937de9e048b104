import { HOSTS } from '../hosts.ts';
import type { Vendor } from '../protocol.ts';
import { fetchCall, updateCall } from './calls.ts';

/** The REST API, as far as it concerns the call that the `twilio` transport makes. */
export const twilio: Vendor = {
  name: 'twilio',
  plugins: {},
  hosts: HOSTS.twilio,
  routes: { '/2010-04-01/Accounts/{account}/Calls/{call}.json': { get: fetchCall, post: updateCall } },
  keys: (env) => ['TWILIO_ACCOUNT_SID', ...(env.TWILIO_API_KEY ? [] : ['TWILIO_AUTH_TOKEN'])],
  // Twilio's SDK for Node wants an account's id to start with AC.
  placeholder: `AC${'0'.repeat(32)}`,
  errorBody: (status, message) => ({ code: 20_000 + status, message, status }),
};
