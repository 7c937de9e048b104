import { randomUUID } from 'node:crypto';
import { AccessToken, RoomAgentDispatch, RoomServiceClient, ServerError } from 'livekit-server-sdk';
import { type AudiosimError, infraError, messageOf } from '../../errors/errors.ts';
import type { Credentials } from './credentials.ts';

/** Under the time that an interrupted call has to clean up. */
const REQUEST_TIMEOUT_S = 6;
/** A token is needed only to join. The server renews it from then on. */
const TOKEN_TTL_S = 120;
/** The server removes a room that stands empty this long, should this process be killed. */
const EMPTY_TIMEOUT_S = 60;

export interface ParticipantInfo {
  readonly identity: string;
  readonly kind: 'standard' | 'sip' | 'agent';
  readonly attributes: Readonly<Record<string, string>>;
}

export interface Dispatch {
  readonly agentName: string;
  readonly metadata: string;
  readonly attributes: Readonly<Record<string, string>>;
}

/** One call's room, as the server's API sees it. */
export class TemporaryRoom {
  readonly name = `audiosim-${randomUUID()}`;
  readonly url: string;
  readonly #credentials: Credentials;
  readonly #service: RoomServiceClient;
  #mayExist = false;

  constructor(credentials: Credentials) {
    const { url, key, secret } = credentials;
    this.url = url;
    this.#credentials = credentials;
    this.#service = new RoomServiceClient(url, key, secret, {
      requestTimeout: REQUEST_TIMEOUT_S,
      failover: false,
    });
  }

  async create(): Promise<void> {
    try {
      await this.#service.createRoom({
        name: this.name,
        emptyTimeout: EMPTY_TIMEOUT_S,
        // A room with no dispatch of its own draws every worker that has no name.
        agents: [new RoomAgentDispatch({ agentName: 'audiosim-nobody' })],
      });
      this.#mayExist = true;
    } catch (error) {
      this.#mayExist = isTimeout(error);
      throw this.#explain(error, 'create a room');
    }
  }

  /** Good for this room alone. */
  tokenFor({ identity, kind, attributes }: ParticipantInfo): Promise<string> {
    const token = this.#token({ identity, attributes });
    token.kind = kind;
    token.addGrant({ room: this.name, roomJoin: true });
    return token.toJwt();
  }

  /** Posted by hand, because the server SDK's `createDispatch` drops the attributes. */
  async dispatch(dispatch: Dispatch): Promise<void> {
    const token = this.#token({});
    token.addGrant({ room: this.name, roomAdmin: true });
    const address = new URL(
      '/twirp/livekit.AgentDispatchService/CreateDispatch',
      this.url.replace('ws', 'http'),
    );
    try {
      const response = await fetch(address, {
        method: 'POST',
        headers: { authorization: `Bearer ${await token.toJwt()}`, 'content-type': 'application/json' },
        body: JSON.stringify({ room: this.name, restartPolicy: 'JRP_NEVER', ...dispatch }),
        signal: AbortSignal.timeout(REQUEST_TIMEOUT_S * 1000),
      });
      const body = await response.text();
      if (!response.ok) throw new ServerError(response.statusText, body, response.status);
    } catch (error) {
      throw this.#explain(error, 'dispatch the worker');
    }
  }

  /** Returns what went wrong, if the room may still be there. */
  async delete(): Promise<string | undefined> {
    if (!this.#mayExist) return undefined;
    try {
      await this.#service.deleteRoom(this.name);
      return undefined;
    } catch (error) {
      if (error instanceof ServerError && error.code === 'not_found') return undefined;
      return `the room ${this.name} was not deleted: ${this.#explain(error, 'delete it').message}`;
    }
  }

  /** The server's and the SDK's messages may quote the key or a token. */
  redact(text: string): string {
    const { key, secret } = this.#credentials;
    return text
      .replace(/eyJ[\w.-]+/g, '[token]')
      .replaceAll(secret, '[LIVEKIT_API_SECRET]')
      .replaceAll(key, '[LIVEKIT_API_KEY]');
  }

  #token(options: { identity?: string; attributes?: Record<string, string> }): AccessToken {
    return new AccessToken(this.#credentials.key, this.#credentials.secret, { ...options, ttl: TOKEN_TTL_S });
  }

  #explain(error: unknown, toDo: string): AudiosimError {
    if (error instanceof ServerError && [401, 403].includes(error.status)) {
      const fix = /invalid API key/i.test(error.message)
        ? 'it does not know LIVEKIT_API_KEY. Check that the key belongs to the project at LIVEKIT_URL'
        : "check that LIVEKIT_API_SECRET belongs to LIVEKIT_API_KEY, and that this machine's clock is right";
      return infraError(`the LiveKit server at ${this.url} refused the credentials: ${fix}`);
    }
    if (
      error instanceof SyntaxError ||
      (error instanceof ServerError && [404, 405, 501].includes(error.status) && !error.code)
    )
      return infraError(`what answers at ${this.url} is not a LiveKit server: check LIVEKIT_URL`);
    if (error instanceof ServerError) {
      const said = this.redact(error.message).replace(/\s+/g, ' ').slice(0, 200);
      return infraError(
        `the LiveKit server at ${this.url} would not ${toDo} (HTTP ${error.status}): ${said}`,
      );
    }
    const cause = error instanceof Error ? (error.cause as NodeJS.ErrnoException | undefined) : undefined;
    const symptom = isTimeout(error)
      ? `nothing in ${REQUEST_TIMEOUT_S} s`
      : (cause?.code ?? this.redact(messageOf(cause ?? error)));
    return infraError(
      `no LiveKit server answers at ${this.url} (${symptom}): start it, or check LIVEKIT_URL`,
    );
  }
}

function isTimeout(error: unknown): boolean {
  return error instanceof Error && error.name === 'TimeoutError';
}
