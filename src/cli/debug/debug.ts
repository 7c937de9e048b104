import { resolve } from 'node:path';
import { type Absence, ask, startSession } from '../../debugger/client.ts';
import type { Request, SessionStatus, View } from '../../debugger/protocol.ts';
import type { Saying } from '../../debugger/protocol.ts';
import { configError } from '../../errors/errors.ts';
import { checkWritable } from '../../files/writable.ts';
import { renderEvents, renderHistory, renderLogs } from '../../report/terminal/debug.ts';
import { eventsOfTurns } from '../../report/wording/events.ts';
import { visible } from '../../report/wording/visible.ts';
import { EXIT, statusOfCase } from '../exit.ts';
import { type SelectionFlags, selectionOf } from '../flags.ts';
import { printJson, printLine, terminalStyle } from '../output.ts';

export interface DebugFlags {
  readonly json?: boolean;
  readonly turn?: number;
}

export interface StartFlags extends DebugFlags, SelectionFlags {
  readonly clock?: 'wall';
  readonly text?: boolean;
  readonly idle: string;
}

export type SayFlags = DebugFlags & Omit<Saying, 'text'> & { readonly logs?: boolean };

/** Loaded while the session works on the request. */
const terminal = () => import('../../report/terminal/case.ts');

const TEXT_MODE = 'Text mode: no audio was sent, so this proves nothing about what the agent hears.';
const ABSENT: Record<Absence, string> = {
  none: 'there is no session in this project',
  stale: 'the last session had died, and is now cleared',
};

export async function start(path: string | undefined, flags: StartFlags): Promise<number> {
  const { clock, text = false, idle } = flags;
  const { view, clearedStale } = await startSession({
    ...selectionOf(flags),
    cwd: process.cwd(),
    path,
    clock,
    text,
    idle,
  });
  if (clearedStale) process.stderr.write(`Note: ${ABSENT.stale}.\n`);
  return showOpening(view, flags);
}

export async function restart(flags: DebugFlags): Promise<number> {
  return showOpening(await request({ command: 'restart' }), flags);
}

export async function say(text: string, flags: SayFlags): Promise<number> {
  const { mishear, interrupt, after } = flags;
  const answered = request({ command: 'say', text, mishear, interrupt, after });
  const [{ result, logs, status }, renderer] = await Promise.all([
    answered,
    flags.json ? undefined : terminal(),
  ]);
  const first = status.turns - (interrupt === undefined ? 0 : 1);
  const checks = result.checks.filter(({ turn }) => turn !== null && turn >= first);
  const ownLogs = logs.filter(({ turn }) => turn >= first);
  const events = eventsOfTurns(result, first, status.turns).filter(
    ({ event }) => event === 'agent_handoff' || event === 'error',
  );

  if (!renderer) {
    const [turn, interruption] = result.turns.slice(first - 1);
    const { error, ended_by } = result;
    const warning = status.mode === 'text' ? TEXT_MODE : undefined;
    printJson({
      turn: first,
      ...turn,
      interruption,
      checks,
      events,
      logs: flags.logs ? ownLogs : undefined,
      error,
      ended_by,
      warning,
    });
  } else {
    printLine(
      renderer.renderTurns(result, {
        ...terminalStyle(),
        from: first,
        logs: ownLogs,
        showsLogs: flags.logs ?? false,
      }),
    );
    if (status.call === 'ended') printLine('The call is over. audiosim debug restart begins another.');
    if (status.mode === 'text') printLine(TEXT_MODE);
  }
  return statusOfCase({
    error: result.error,
    status: checks.some((check) => check.status === 'failed') ? 'failed' : 'passed',
  });
}

export async function history({ json }: DebugFlags): Promise<number> {
  const { history: items, history_from: from } = await request({ command: 'look' });
  if (json) printJson({ from, history: items });
  else printLine(renderHistory(items, terminalStyle()));
  if (!json && from === 'trace')
    printLine("No request to an LLM was seen, so this is pieced together from the call's events.");
  return EXIT.held;
}

export async function events({ json, turn }: DebugFlags): Promise<number> {
  const { result } = await request({ command: 'look' });
  const shown = turn === undefined ? result.session_events : eventsOfTurns(result, turn, turn);
  if (json) printJson({ session_events: shown });
  else printLine(renderEvents(shown, terminalStyle()));
  return EXIT.held;
}

export async function logs({ json, turn }: DebugFlags): Promise<number> {
  const shown = (await request({ command: 'look' })).logs.filter(
    (line) => turn === undefined || line.turn === turn,
  );
  if (json) printJson({ logs: shown });
  else printLine(renderLogs(shown, terminalStyle()));
  return EXIT.held;
}

export async function status({ json }: DebugFlags): Promise<number> {
  const view = await ask(process.cwd(), { command: 'look' });
  if (typeof view === 'string') return showAbsence(view, EXIT.misuse, json);
  const { call, turns, pid, idle_limit } = view.status;
  if (json) printJson({ running: true, ...view.status });
  else
    printLine(
      `${describe(view.status)}\nThe call is ${call}, at turn ${turns}. Process ${pid} ends after ${idle_limit} unused.`,
    );
  return EXIT.held;
}

export async function save(file: string | undefined, { json }: DebugFlags): Promise<number> {
  if (file === undefined)
    throw configError('debug save needs a file, as in audiosim debug save scenarios/call.yaml');
  checkWritable(file);
  const { status } = await request({ command: 'save', file: resolve(file) });
  if (json) printJson({ written: file, turns: status.turns });
  else printLine(`Wrote ${file}. Its checks are what happened just now: correct those that should not have.`);
  return EXIT.held;
}

export async function stop({ json }: DebugFlags): Promise<number> {
  const view = await ask(process.cwd(), { command: 'stop' });
  if (typeof view === 'string') return showAbsence(view, EXIT.held, json);
  if (json) printJson({ running: false, turns: view.status.turns, state: view.result.state });
  else
    printLine(
      `Stopped.${view.result.state === null ? '' : ` Final state: ${visible(JSON.stringify(view.result.state))}`}`,
    );
  return EXIT.held;
}

async function request(asked: Request): Promise<View> {
  const view = await ask(process.cwd(), asked);
  if (typeof view === 'string') throw configError(`${ABSENT[view]}: run audiosim debug start`);
  return view;
}

function showAbsence(absence: Absence, exitStatus: number, json: boolean | undefined): number {
  if (json) printJson({ running: false, cleared_stale: absence === 'stale' });
  else printLine(`Not running: ${ABSENT[absence]}.`);
  return exitStatus;
}

async function showOpening({ result, status, logs }: View, { json }: DebugFlags): Promise<number> {
  const { renderTurns } = await terminal();
  const { greeting, error } = result;
  const opening = renderTurns(result, { ...terminalStyle(), from: 0, logs, showsLogs: false });
  if (json) printJson({ ...status, greeting, error });
  else
    printLine(
      [describe(status), opening.trimEnd(), status.mode === 'text' && TEXT_MODE].filter(Boolean).join('\n'),
    );
  return statusOfCase({ error, status: 'passed' });
}

function describe({ agent, transport, settings, mode }: SessionStatus): string {
  return visible(
    `Talking to ${agent} on ${transport}, by ${mode}${settings ? `, with the settings of ${settings}` : ''}.`,
  );
}
