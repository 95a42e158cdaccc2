// Parses XML into a tree of local names, because each publisher picks its own namespace prefixes.
import { SaxesParser } from 'saxes';
import { messageOf } from '../../errors.js';
import { invalid } from './records.js';

export const MOST_DEPTH = 100;

export interface Element {
  name: string;
  attributes: Partial<Record<string, string>>;
  children: Element[];
  text: string;
}

export const localName = (name: string): string => name.slice(name.indexOf(':') + 1);

export function parseXml(text: string): Element {
  const open: Element[] = [{ name: '', attributes: {}, children: [], text: '' }];
  const parser = new SaxesParser();
  const addText = (more: string): void => {
    open[open.length - 1].text += more;
  };
  parser.on('opentag', (tag) => {
    if (open.length > MOST_DEPTH) parser.fail('elements are nested too deeply.');
    const attributes = Object.fromEntries(
      Object.entries(tag.attributes).map(([name, value]) => [localName(name), value]),
    );
    const element = { name: localName(tag.name), attributes, children: [], text: '' };
    open[open.length - 1].children.push(element);
    open.push(element);
  });
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('closetag', () => {
    const element = open.pop();
    if (element) element.text = element.text.trim();
  });
  try {
    parser.write(text).close();
  } catch (error) {
    throw invalid(`The XML is malformed or cut off (${messageOf(error)}). Download or export it again.`);
  }
  return open[0].children[0];
}

/** The children that have one of these names. */
export function childrenOf(parent: Element | undefined, ...names: string[]): Element[] {
  return parent?.children.filter(({ name }) => names.includes(name)) ?? [];
}

export function childOf(parent: Element | undefined, ...names: string[]): Element | undefined {
  return parent?.children.find(({ name }) => names.includes(name));
}

/** The outermost elements below `parent` that have one of these names, in document order. */
export function findAll(parent: Element | undefined, ...names: string[]): Element[] {
  return parent?.children.flatMap((child) => (names.includes(child.name) ? [child] : findAll(child, ...names))) ?? [];
}

/** The texts of all elements below `parent`, at any depth, that have one of these names. */
export function textsIn(parent: Element | undefined, ...names: string[]): string[] {
  return findAll(parent, ...names).flatMap((found) => (found.text ? [found.text] : textsIn(found, ...names)));
}

export function textIn(parent: Element | undefined, ...names: string[]): string | undefined {
  return textsIn(parent, ...names).at(0);
}

export function childText(parent: Element | undefined, name: string): string | undefined {
  return childOf(parent, name)?.text || undefined;
}
