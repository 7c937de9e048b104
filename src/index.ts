export { type AgentContext, type AgentSession, defineAgent } from './agents/define.ts';
export { AudiosimError } from './errors/errors.ts';
