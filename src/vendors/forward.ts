import http, { type ClientRequest, type IncomingMessage, type ServerResponse } from 'node:http';
import https from 'node:https';
import { type Duplex, pipeline } from 'node:stream';
import { infraError } from '../errors/errors.ts';
import { sendError } from './messages.ts';

// One address serves several of a vendor's services. Those that the agent keeps are passed on untouched.

type OnProblem = (error: Error) => void;

function requestTo(target: URL, { method, headers }: IncomingMessage): ClientRequest {
  const url = new URL(target.href.replace(/^ws/, 'http'));
  const client = url.protocol === 'https:' ? https : http;
  // `isPassedOn` is for redirect/preload.cts.
  const options = { method, headers: { ...headers, host: url.host }, isPassedOn: true };
  return client.request(url, options);
}

function unreachable({ host }: URL, { code, message }: NodeJS.ErrnoException): Error {
  return infraError(`the agent's own model at ${host} cannot be reached (${code ?? message})`);
}

export function forwardRequest(
  target: URL,
  request: IncomingMessage,
  response: ServerResponse,
  onProblem: OnProblem,
): void {
  const onward = requestTo(target, request);
  onward.on('response', (answer) => {
    response.writeHead(answer.statusCode!, answer.headers);
    pipeline(answer, response, () => {});
  });
  onward.on('error', (error) => {
    if (response.headersSent || response.destroyed) return void response.destroy();
    const problem = unreachable(target, error);
    onProblem(problem);
    sendError(response, 502, problem.message);
  });
  response.on('close', () => response.writableFinished || onward.destroy());
  request.pipe(onward);
}

export function forwardSocket(target: URL, request: IncomingMessage, socket: Duplex, onProblem: OnProblem) {
  const onward = requestTo(target, request);
  const writeHead = ({ statusCode, statusMessage }: IncomingMessage, raw: readonly string[]) => {
    const fields = raw.map((text, index) => (index % 2 === 0 ? `${text}: ` : `${text}\r\n`));
    socket.write(`HTTP/1.1 ${statusCode} ${statusMessage}\r\n${fields.join('')}\r\n`);
  };
  onward.on('upgrade', (answer, far, head) => {
    writeHead(answer, answer.rawHeaders);
    socket.write(head);
    pipeline(socket, far, socket, () => far.destroy());
  });
  onward.on('response', (answer) => {
    writeHead(answer, ['Connection', 'close']);
    pipeline(answer, socket, () => {});
  });
  onward.on('error', (error) => {
    if (!socket.destroyed) onProblem(unreachable(target, error));
    socket.destroy();
  });
  socket.on('close', () => onward.destroy());
  onward.end();
}
