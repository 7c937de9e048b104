import type { Mapping, Path } from '../../merge.ts';

/** What a translation has to say beside its result. `from` is a path in Pipecat's scenario. */
export interface Remarks {
  /** Our key at `path` stands for theirs at `from`. */
  origin(path: Path, from: Path): void;
  /** Without this key the case would test something else. */
  unsupported(from: Path, what: string): void;
  /** This key has no bearing on the verdict. */
  ignored(key: string): void;
}

export function keysBeyond(schema: { shape: object }, value: Mapping): string[] {
  return Object.keys(value).filter((key) => !Object.hasOwn(schema.shape, key) && value[key] !== null);
}
