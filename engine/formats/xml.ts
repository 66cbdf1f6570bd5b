import { SaxesParser } from 'saxes';
import { Refusal, messageOf } from '../refusal.ts';

export const MAX_XML_ELEMENTS = 2_000_000;
export const MAX_XML_DEPTH = 100;

export interface XmlElement {
  name: string;
  /** Has no prototype, so any name may be looked up. */
  attributes: Readonly<Record<string, string | undefined>>;
  children: XmlElement[];
  /** Its own text, trimmed. */
  text: string;
}

/** The root element. Nothing outside the text is read, and no entities are expanded but XML's own. */
export function parseXml(text: string): XmlElement {
  checkElementCount(text);
  const document: XmlElement = { name: '', attributes: {}, children: [], text: '' };
  const open = [document];
  const parser = new SaxesParser();
  const addText = (part: string) => void (open.at(-1)!.text += part);
  parser.on('text', addText);
  parser.on('cdata', addText);
  parser.on('doctype', (doctype) => {
    if (doctype.includes('<!ENTITY')) throw overLimit('declares entities, which are never expanded');
  });
  parser.on('opentag', ({ name, attributes }) => {
    if (open.length > MAX_XML_DEPTH) throw overLimit(`is nested over ${MAX_XML_DEPTH} deep`);
    const element = { name, attributes, children: [], text: '' };
    open.at(-1)!.children.push(element);
    open.push(element);
  });
  parser.on('closetag', () => {
    const element = open.pop()!;
    element.text = element.text.trim();
  });
  try {
    // Some consoles end the file with a NUL.
    parser.write(text.slice(0, text.lastIndexOf('>') + 1).replace(/^\s+(?=<\?xml)/, '')).close();
  } catch (error) {
    if (error instanceof Refusal) throw error;
    const detail = `This is not valid XML, at line and column ${messageOf(error)}`;
    throw new Refusal('VALIDATION_FAILED', detail, 'Check that the file is complete, or export it again.');
  }
  return document.children[0]!;
}

/** Before any is built, as that many take half a gigabyte. */
function checkElementCount(text: string): void {
  const opening = /<[^/!?]/g;
  for (let count = 1; opening.test(text); count++) {
    if (count > MAX_XML_ELEMENTS) throw overLimit(`has over ${MAX_XML_ELEMENTS} elements`);
  }
}

function overLimit(cause: string): Refusal {
  return new Refusal('LIMIT_EXCEEDED', `The XML ${cause}.`, 'Export it again, or a smaller part of it.');
}

/** All the elements at a path of names below `element`. */
export function childrenAt(element: XmlElement | undefined, ...path: string[]): XmlElement[] {
  return path.reduce(
    (parents, name) => parents.flatMap(({ children }) => children.filter((child) => child.name === name)),
    element ? [element] : [],
  );
}

export function childAt(element: XmlElement | undefined, ...path: string[]): XmlElement | undefined {
  return childrenAt(element, ...path)[0];
}
