// The CSS properties whose computed value the judge knows without layout, each with its initial value.

const SIDES = ["top", "right", "bottom", "left"];
const each = (names: string[], initial: string): Record<string, string> =>
  Object.fromEntries(names.map((name) => [name, initial]));

export const INHERITED_STYLES: Record<string, string> = {
  color: "rgb(0, 0, 0)",
  "font-family": '"Times New Roman"',
  "font-size": "16px",
  "font-weight": "400",
  ...each(["font-style", "line-height", "letter-spacing", "white-space"], "normal"),
  ...each(["cursor", "pointer-events"], "auto"),
  "text-align": "start",
  "text-transform": "none",
  "list-style-type": "disc",
  "border-collapse": "separate",
  visibility: "visible",
};

export const INITIAL_STYLES: Record<string, string> = {
  ...INHERITED_STYLES,
  ...each(
    SIDES.flatMap((side) => [`margin-${side}`, `padding-${side}`]),
    "0px",
  ),
  ...each(
    SIDES.map((side) => `border-${side}-width`),
    "medium",
  ),
  ...each(
    SIDES.map((side) => `border-${side}-color`),
    "currentcolor",
  ),
  ...each(
    ["top-left", "top-right", "bottom-right", "bottom-left"].map((corner) => `border-${corner}-radius`),
    "0px",
  ),
  ...each(
    [
      ...SIDES.map((side) => `border-${side}-style`),
      "float",
      "clear",
      "max-width",
      "max-height",
      "text-decoration-line",
    ],
    "none",
  ),
  ...each(["justify-content", "align-items", "align-content", "row-gap", "column-gap"], "normal"),
  ...each(["z-index", "flex-basis", "align-self"], "auto"),
  ...each(["overflow-x", "overflow-y"], "visible"),
  ...each(["opacity", "flex-shrink"], "1"),
  ...each(["flex-grow", "order"], "0"),
  display: "inline",
  content: "normal",
  "text-decoration-style": "solid",
  "text-decoration-color": "currentcolor",
  position: "static",
  "background-color": "transparent",
  "box-sizing": "content-box",
  "flex-direction": "row",
  "flex-wrap": "nowrap",
};
