import { type Content, type Markup, markup } from "./markup.ts";

/** Where a body stands on a page that holds more. */
export interface Placement {
  /** Sets its ids and radio names apart from those of the other bodies. */
  idPrefix?: string;
  /** The level of its first heading, 1 by default. */
  headingLevel?: number;
}

/** Makes the ids and the headings of one body. */
export class Headings {
  constructor(private readonly placement: Placement) {}

  id(name: string): string {
    const { idPrefix } = this.placement;
    return idPrefix ? `${encodeURIComponent(idPrefix)}-${name}` : name;
  }

  /** `depth` is 0 for the body's first heading. */
  heading(depth: number, className: string, content: Content, name?: string): Markup {
    const level = Math.min(6, (this.placement.headingLevel ?? 1) + depth);
    const id = name !== undefined && markup` id="${this.id(name)}"`;
    return markup`<h${level} class="${className}"${id}>${content}</h${level}>`;
  }
}
