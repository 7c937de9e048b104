import { anthropic } from './anthropic/vendor.ts';
import { cartesia } from './cartesia/vendor.ts';
import { deepgram } from './deepgram/vendor.ts';
import { elevenlabs } from './elevenlabs/vendor.ts';
import { gemini } from './gemini/vendor.ts';
import { livekit } from './livekit/vendor.ts';
import { openai } from './openai/vendor.ts';
import type { Vendor } from './protocol.ts';
import { twilio } from './twilio/vendor.ts';

export const VENDORS: readonly Vendor[] = [
  deepgram,
  openai,
  livekit,
  gemini,
  anthropic,
  cartesia,
  elevenlabs,
  twilio,
];
