const BLOCK = /^```(\w*)(?: (.*))?\n([^]*?)^```/gm;
const FILE_NAME = /^(?:#|\/\/) ([\w./-]+\.\w+)\n/;

/** The fenced blocks of a page. `mark` is the word after the language, and `file` the name in a first-line comment. */
export function blocksOf(text) {
  return [...text.matchAll(BLOCK)].map(({ 1: language, 2: marks = '', 3: body, index }) => {
    const line = text.slice(0, index).split('\n').length;
    if (marks === 'skip') throw new Error(`line ${line}: say why after "skip"`);
    if (language === '') throw new Error(`line ${line}: name the block's language`);
    const file = FILE_NAME.exec(body)?.[1];
    const [mark, argument] = marks.split(' ');
    return { language, mark, argument, body, file, line };
  });
}

export function proseOf(text) {
  return text.replace(BLOCK, '');
}
