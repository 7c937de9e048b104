/** The hosts that have a stand-in. Each name covers its subdomains too, such as `eu.api.openai.com`. */
export const HOSTS = {
  anthropic: ['api.anthropic.com'],
  cartesia: ['api.cartesia.ai'],
  deepgram: ['api.deepgram.com', 'api.eu.deepgram.com'],
  elevenlabs: ['api.elevenlabs.io', 'api.us.elevenlabs.io', 'residency.elevenlabs.io'],
  google: ['generativelanguage.googleapis.com'],
  livekit: ['agent-gateway.livekit.cloud'],
  openai: ['api.openai.com'],
  twilio: ['api.twilio.com', 'us1.twilio.com', 'ie1.twilio.com', 'au1.twilio.com'],
} as const;

export function isUnder(hostname: string, domains: readonly string[]): boolean {
  return domains.some((domain) => `.${hostname}`.endsWith(`.${domain}`));
}

const MODEL_VENDORS =
  'anthropic|assemblyai|cartesia|cerebras|deepgram|deepseek|elevenlabs|fireworks|gladia|groq|hume|inworld' +
  '|lmnt|mistral|openai|openrouter|rime|sarvam|soniox|speechmatics|together';
const OTHER_DOMAINS = [
  ...HOSTS.google,
  'x.ai',
  'openai.azure.com',
  'bedrock[\\w.-]*.amazonaws.com',
  'fal.run',
  'heygen.com',
  'tavusapi.com',
  'livekit.cloud',
  // Where the placeholder for an address points.
  'audiosim.invalid',
].map((domain) => domain.replace(/\.(?=\w)/g, '\\.'));

/** Any host of a vendor of models, with a stand-in or not. Python is sent its source. */
export const MODEL_HOST = new RegExp(
  `(^|\\.)((${MODEL_VENDORS})\\.(ai|com|io|xyz)|${OTHER_DOMAINS.join('|')})$`,
);
