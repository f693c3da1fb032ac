import { NONE, type Value, float, integer, string } from "../value/value.ts";

const NULL = /^(~|null|Null|NULL|)$/;
const TRUE = /^(yes|Yes|YES|true|True|TRUE|on|On|ON)$/;
const FALSE = /^(no|No|NO|false|False|FALSE|off|Off|OFF)$/;
const INTEGER = /^[-+]?(0b_*[01][01_]*|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*|0x_*[\da-fA-F][\da-fA-F_]*)$/;
const FLOAT =
  /^([-+]?\d[\d_]*\.[\d_]*([eE][-+]\d+)?|\.\d[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*)$/;
/** PyYAML wants a dot and a signed exponent. Nobody who writes `1e-6` means text. */
const EXPONENT = /^[-+]?\d+(\.\d*)?[eE][-+]?\d+$/;
const INFINITY = /^[-+]?\.(inf|Inf|INF)$/;
const NOT_A_NUMBER = /^\.(nan|NaN|NAN)$/;

/** A scalar without quotes or a tag, read as PyYAML reads it: that is how TESTed's suites are meant. */
export function readPlainScalar(text: string): Value {
  if (NULL.test(text)) return NONE;
  if (TRUE.test(text) || FALSE.test(text)) return { kind: "boolean", value: TRUE.test(text) };
  if (!/^[-+.\d]/.test(text)) return string(text);
  const sign = text.startsWith("-") ? -1 : 1;
  const places = text.replace(/^[-+]|_/g, "").split(":");
  if (INTEGER.test(text)) {
    const digits = places.map((place, index) =>
      BigInt(index === 0 ? place.replace(/^0(?=\d)/, "0o") : place),
    );
    return integer(BigInt(sign) * digits.reduce((sum, place) => sum * 60n + place));
  }
  if (FLOAT.test(text) || EXPONENT.test(text))
    return float(sign * places.map(Number).reduce((sum, place) => sum * 60 + place));
  if (INFINITY.test(text)) return float(sign * Infinity);
  return NOT_A_NUMBER.test(text) ? float(NaN) : string(text);
}

function pythonFloat(value: number): string {
  if (!Number.isFinite(value)) return Number.isNaN(value) ? "nan" : value > 0 ? "inf" : "-inf";
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-4 || size >= 1e16))
    return value
      .toExponential()
      .replace(/e([-+])(\d)$/, (_, sign: string, digit: string) => `e${sign}0${digit}`);
  return Number.isInteger(value) ? `${Object.is(value, -0) ? "-" : ""}${value}.0` : String(value);
}

/** The text that TESTed makes of a scalar where it needs text: Python's `str`. */
export function scalarText(value: Value, source: string): string {
  if (value.kind === "boolean") return value.value ? "True" : "False";
  if (value.kind === "float")
    return FLOAT.test(source) || !EXPONENT.test(source) ? pythonFloat(value.value) : source;
  return "value" in value ? String(value.value) : source;
}
