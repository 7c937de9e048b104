/// <reference lib="dom" />

export type Child = Node | string | null | undefined | false;

/** `h('a.row.open', { href }, …)`. A string is always text, never markup. */
export function h(
  selector: string,
  attributes: Readonly<Record<string, string>> | null = null,
  ...children: readonly Child[]
): HTMLElement {
  const [tag = 'div', ...classes] = selector.split('.');
  const element = document.createElement(tag);
  if (classes.length > 0) element.className = classes.join(' ');
  for (const [name, value] of Object.entries(attributes ?? {})) element.setAttribute(name, value);
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function button(
  selector: string,
  label: string,
  onPress: () => void,
  ...children: readonly Child[]
): HTMLElement {
  const element = h(`button${selector}`, { type: 'button', title: label, 'aria-label': label }, ...children);
  element.addEventListener('click', onPress);
  return element;
}

export function readData<T>(id: string): T {
  return JSON.parse(document.getElementById(id)?.textContent ?? 'null') as T;
}

export function fromBase64(text: string): Uint8Array<ArrayBuffer> {
  const binary = atob(text);
  const bytes = new Uint8Array(binary.length);
  for (let i = 0; i < bytes.length; i++) bytes[i] = binary.charCodeAt(i);
  return bytes;
}

export function seconds(ms: number): string {
  return `${(ms / 1000).toFixed(2)} s`;
}
