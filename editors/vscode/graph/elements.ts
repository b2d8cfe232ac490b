// Makes elements. Strings become text nodes, so nothing from the user's code is ever read as HTML.

type Content = (Node | string)[];

export function html<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  classes: string,
  ...content: Content
): HTMLElementTagNameMap[Tag] {
  const element = document.createElement(tag);
  element.className = classes;
  element.append(...content);
  return element;
}

export function svg(
  tag: keyof SVGElementTagNameMap,
  attributes: Record<string, string>,
  ...content: Content
): SVGElement {
  const element = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  element.append(...content);
  return element;
}
