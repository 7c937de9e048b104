import { builtinKind } from './builtin/kind.ts';
import { inlineKind } from './inline/kind.ts';
import type { AgentKind, AgentRequest, ChosenAgent } from './kind.ts';
import { livekitEntryKind } from './livekit-entry/kind.ts';
import { moduleKind } from './module/kind.ts';
import { pythonKind } from './python/kind.ts';
import { remoteKind } from './remote/kind.ts';

/** The first that takes the request wins, and the last takes any. */
const KINDS: readonly AgentKind[] = [
  remoteKind,
  inlineKind,
  pythonKind,
  livekitEntryKind,
  moduleKind,
  builtinKind,
];

export function chooseAgent(request: AgentRequest): ChosenAgent {
  return KINDS.reduce<ChosenAgent | undefined>((chosen, kind) => chosen ?? kind(request), undefined)!;
}
