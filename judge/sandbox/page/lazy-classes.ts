// jsdom makes the class of each sort of element for each window. A page uses few, so these wait for their first use.
import utils from "jsdom/lib/jsdom/living/generated/utils.js";
import { getInterfaceWrapper } from "jsdom/lib/jsdom/living/interfaces.js";
import { lazily } from "./window.ts";

/** None has a subclass, and the tab adds nothing to them. */
const SORTS = [
  "Title Base Meta Heading Paragraph HR Pre UList OList LI Menu DList Div Anchor Area BR Button Data DataList",
  "Directory FieldSet Font Label Legend Map Marquee Meter Mod OptGroup Output Picture Progress Quote Slot Source",
  "Span TableCaption TableCell TableCol Table Time TableRow TableSection Template Frame FrameSet IFrame Embed",
  "Object Param Track",
].flatMap((line) => line.split(" "));

export function deferElementClasses(): void {
  for (const name of SORTS.map((sort) => `HTML${sort}Element`)) {
    const wrapper = getInterfaceWrapper(name);
    const { install } = wrapper;
    wrapper.install = (window: object, realms: string[]): void => {
      const registry = utils.initCtorRegistry(window);
      // Installing puts the class in the registry, and on the window.
      lazily(registry, name, () => (install(window, realms), registry[name]));
      lazily(window, name, () => registry[name]);
    };
  }
}
