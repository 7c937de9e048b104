import { messageOf } from '../errors/errors.ts';

const BY_CODE: Record<string, string> = {
  ENOENT: 'there is no such file; check the path',
  EISDIR: 'it is a folder; name a file',
  ENOTDIR: 'part of the path is a file, not a folder; check the path',
  EEXIST: 'part of the path is a file, not a folder; check the path',
  EACCES: 'permission denied; change its permissions or choose another path',
  EPERM: 'permission denied; change its permissions or choose another path',
  EROFS: 'the file system is read-only; choose another path',
  ENOSPC: 'the disk is full; free some space',
  EDQUOT: 'the disk quota is used up; free some space',
  EFBIG: 'it would pass the limit on file size; raise the limit or choose another disk',
};

/** The cause and the fix of a failed read or write, without the absolute path that Node puts in. */
export function explainFileError(error: unknown): string {
  const code = error instanceof Error && 'code' in error ? String(error.code) : undefined;
  return code === undefined ? messageOf(error) : (BY_CODE[code] ?? code);
}
