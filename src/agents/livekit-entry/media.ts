import type { voice } from '@livekit/agents';
import type { Rig } from '../livekit/rig.ts';
import type { RoomSessions } from './room-sessions.ts';

/** Stands in for what an agent publishes beside its voice: background audio and avatars. */
export function standInForMedia(rig: Rig, sessions: RoomSessions) {
  const { agents } = rig.sdk;

  class BackgroundAudioPlayer {
    constructor() {
      rig.replaced('background audio', 'silence', 'the line carries only the voice');
    }

    play(): voice.PlayHandle {
      const handle = new agents.voice.PlayHandle();
      handle.stop();
      return handle;
    }

    getPublication(): void {}
    async start(): Promise<void> {}
    async close(): Promise<void> {}
  }

  const avatarFor = (name: string): object =>
    class extends agents.voice.AvatarSession {
      override async start(): Promise<string> {
        rig.replaced(`avatar ${name}`, "the agent's voice alone");
        sessions.speakForAvatar();
        // Some vendors answer with their session's id.
        return 'audiosim';
      }
    };

  const mediaExports: object = {
    BackgroundAudioPlayer,
    voice: { ...agents.voice, BackgroundAudioPlayer },
    inference: { ...agents.inference, AvatarSession: avatarFor('inference.AvatarSession') },
  };
  return { avatarFor, mediaExports };
}
