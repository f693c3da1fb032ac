// How React puts a component on a page.

interface Client {
  createRoot(container: unknown): { render(element: unknown): void; unmount(): void };
}

/** What rendering needs of the exercise's packages. */
export const REACT_MODULES = ["react", "react-dom", "react-dom/client", "react-dom/test-utils"];

/** React 17 and older have no `react-dom/client`. */
export function clientOf(require: (name: string) => unknown): Client {
  const dom = require("react-dom") as { version: string; render: Function; unmountComponentAtNode: Function };
  if (parseInt(dom.version) >= 18) return require("react-dom/client") as Client;
  return {
    createRoot: (container) => ({
      render: (element) => dom.render(element, container),
      unmount: () => dom.unmountComponentAtNode(container),
    }),
  };
}
