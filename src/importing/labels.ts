export type Role = 'caller' | 'agent';

const ROLES: readonly [Role, RegExp][] = [
  ['caller', /^(caller|customer|user|client|human|patient|guest|member|prospect)\b/i],
  [
    'agent',
    /^((voice|virtual) )?(agent|assistant|bot|chatbot|ai|ivr|system|operator|rep|representative|receptionist)\b/i,
  ],
];

const STAMP = String.raw`\d{1,2}:\d\d(?::\d\d)?(?:[.,]\d+)?(?:\s?[AP]M)?`;
const STAMPS = String.raw`${STAMP}(?:\s*[-–]\s*${STAMP})?`;
const BRACKETED_STAMP = new RegExp(String.raw`^[[(]${STAMPS}[\])][\s:-]*`, 'i');
const BARE_STAMP = new RegExp(String.raw`^${STAMPS}[\s,|:-]+`, 'i');
const LIST_MARK = /^(?:(?:[-–—•*]|\d{1,4}[.)])\s+|>+\s*)/;
const NAME = String.raw`\p{L}[\p{L}\p{N}_.'-]{0,24}(?: [\p{Lu}\p{N}][\p{L}\p{N}_.'-]{0,24}){0,2}|(?:[Vv]oice|[Vv]irtual|AI) \p{L}+`;
const ASIDE = String.raw`(?:\s*\([^)]{0,40}\)|\s*\[[^\]]{0,40}\]|\s+${STAMPS})?`;
const LABELLED = new RegExp(String.raw`^(${NAME})${ASIDE}\s*(?:[:：](?!\d\d\b|//)|\t)\s*(.*)$`, 'u');
/** Only a role can be told from the first word of a sentence in these forms. */
const LOOSELY_LABELLED = [
  new RegExp(String.raw`^[[(<](${NAME})[\])>]\s*:?\s*(.*)$`, 'u'),
  new RegExp(String.raw`^(${NAME})${ASIDE}(?:\s*[:：]|\s+[-–—>|]\s)\s*(.*)$`, 'u'),
  new RegExp(String.raw`^(${NAME})\s+[[(]?${STAMPS}[\])]?()$`, 'u'),
];

export function roleOf(speaker: string): Role | undefined {
  return ROLES.find(([, pattern]) => pattern.test(speaker.replaceAll('_', ' ')))?.[0];
}

/** A line less its bullet and time stamp, and what may be a speaker's label at its start. */
export function splitLabel(written: string): { whole: string; label?: string; rest: string } {
  const whole = written
    .replace(/\*\*|__/g, '')
    .replace(LIST_MARK, '')
    .replace(BRACKETED_STAMP, '');
  // "10:30 suits me" starts with a time too, so a bare one is a stamp only before a label.
  for (const text of [whole, whole.replace(BARE_STAMP, '')]) {
    const loose = LOOSELY_LABELLED.map((pattern) => pattern.exec(text)).find(
      (match) => match && (roleOf(match[1]!) ?? /^speaker/i.test(match[1]!)),
    );
    const match = LABELLED.exec(text) ?? loose;
    if (match) return { whole, label: match[1]!, rest: match[2]!.replace(BRACKETED_STAMP, '') };
  }
  return { whole, rest: whole };
}
