/**
 * Says which word each spoken phone belongs to. A word's phones in a sentence can differ from its
 * phones alone ("the", "a", "dr"), so the two sequences are aligned by fewest edits.
 */
export function phoneOwners(spoken: readonly string[], words: readonly (readonly string[])[]): number[] {
  const expected = words.flatMap((phones, word) => phones.map((name) => ({ name, word })));
  const width = expected.length + 1;
  const edits = new Uint32Array((spoken.length + 1) * width);
  const paired = (i: number, j: number): number =>
    edits[(i - 1) * width + j - 1]! + (spoken[i - 1] === expected[j - 1]!.name ? 0 : 1);
  const extra = (i: number, j: number): number => edits[(i - 1) * width + j]! + 1;
  for (let i = 0; i <= spoken.length; i++) {
    for (let j = 0; j < width; j++) {
      edits[i * width + j] =
        i === 0 || j === 0 ? i + j : Math.min(paired(i, j), extra(i, j), edits[i * width + j - 1]! + 1);
    }
  }

  const owners = spoken.map(() => 0);
  for (let i = spoken.length, j = expected.length; i > 0 && j > 0; ) {
    const best = edits[i * width + j];
    if (best === paired(i, j)) owners[--i] = expected[--j]!.word;
    else if (best === extra(i, j)) owners[--i] = expected[j - 1]!.word;
    else j--;
  }
  return owners;
}
