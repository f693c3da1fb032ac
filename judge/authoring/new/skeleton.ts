import { type StarterMember, isClass, typeOfSources } from "./members.ts";

const BODY = 'throw new Error("not written yet");';
const RESERVED =
  /^(arguments|await|break|case|catch|class|const|continue|debugger|default|delete|do|else|enum|eval|export|extends|false|finally|for|function|if|implements|import|in|instanceof|interface|let|new|null|package|private|protected|public|return|static|super|switch|this|throw|true|try|typeof|var|void|while|with|yield)$/;

const asyncWord = ({ isAsync }: StarterMember): string => (isAsync ? "async " : "");
const staticWord = ({ isStatic }: StarterMember): string => (isStatic ? "static " : "");

function nameFor(type: string): string {
  if (type.startsWith("((")) return "callback";
  if (/\[\]$|^\[|^Set/.test(type)) return "items";
  return (
    { string: "text", number: "number", boolean: "flag" }[type] ??
    (type.startsWith("Map") ? "table" : "value")
  );
}

function parameterList({ parameters, calls }: StarterMember): string {
  const types = parameters.map(({ seen }) => typeOfSources(seen.filter((source) => source !== "unknown")));
  const names = parameters.map(({ name }, index) =>
    name && !RESERVED.test(name) ? name : nameFor(types[index]!),
  );
  let isOptional = false;
  const declared = parameters.map(({ seen }, index) => {
    isOptional ||= seen.length < calls;
    const isShared = names.filter((name) => name === names[index]).length > 1;
    return `${names[index]}${isShared ? index + 1 : ""}${isOptional ? "?" : ""}: ${types[index]!.replace(/^\((\([^()]*\) => unknown)\)$/, "$1")}`;
  });
  return declared.join(", ");
}

function resultType(member: StarterMember): string {
  const type = typeOfSources([member]);
  const isVoid = /^(null|undefined)$/.test(type) || (member.isUsedForEffect && member.results.length === 0);
  const given = isVoid ? "void" : type;
  return member.isAsync ? `Promise<${given}>` : given;
}

function classText(member: StarterMember): string {
  const parts = [...member.members.values()].toSorted((a, b) => Math.sign(a.calls) - Math.sign(b.calls));
  const method = (head: string): string => `  ${head} {\n    ${BODY}\n  }`;
  const fields = parts
    .filter(({ calls }) => calls === 0)
    .map((field) => `  ${staticWord(field)}${field.name}: ${typeOfSources([field])};`);
  const methods = parts
    .filter(({ calls }) => calls > 0)
    .map((own) =>
      method(`${staticWord(own)}${asyncWord(own)}${own.name}(${parameterList(own)}): ${resultType(own)}`),
    );
  const sections = [fields.join("\n"), method(`constructor(${parameterList(member)})`), ...methods].filter(
    Boolean,
  );
  return `export class ${member.name} {\n${sections.join("\n\n")}\n}`;
}

function declaration(member: StarterMember): string {
  const { name, calls } = member;
  const parts = [...member.members.values()];
  const isHolder = calls === 0 && /^\p{Lu}/u.test(name) && parts.some(({ isStatic }) => isStatic);
  if (isClass(member) || (isHolder && parts.some((part) => part.calls > 0))) return classText(member);
  if (isHolder) return `export enum ${name} {\n${parts.map((part) => `  ${part.name},\n`).join("")}}`;
  const own = RESERVED.test(name) ? `${name}_` : name;
  const text =
    calls > 0
      ? `${asyncWord(member)}function ${own}(${parameterList(member)}): ${resultType(member)} {\n  ${BODY}\n}`
      : `let ${own}: ${typeOfSources([member])};`;
  return own === name ? `export ${text}` : `${text}\nexport { ${own} as ${name} };`;
}

/** Declarations without bodies, typed after the examples. */
export function skeletonOf(members: StarterMember[]): string {
  return `${members.map(declaration).join("\n\n")}\n`;
}
