// What to ask about a logic error. Each question must hold for every edit that uses it.
import type { Node } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import type { Said } from "../finding.ts";
import { loopHeadedBy } from "../nodes.ts";
import type { GuidingQuestion } from "./logic-error.ts";

/** Ends with a case to work through by hand. */
function asking(code: string, { en, nl }: Said): GuidingQuestion {
  return {
    code,
    say: (example) => ({
      en: `${en} Try it by hand for ${example.en}.`,
      nl: `${nl} Probeer het met de hand voor ${example.nl}.`,
    }),
  };
}

export const ASK = {
  boundary: (comparison: string, left: string, right: string): GuidingQuestion => ({
    code: "boundary",
    say: () => ({
      en: `Look at the comparison ${comparison}. What should happen when ${left} is exactly ${right}?`,
      nl: `Bekijk de vergelijking ${comparison}. Wat moet er gebeuren als ${left} precies ${right} is?`,
    }),
  }),
  loopEnd: (test: string) =>
    asking("loop-bound", {
      en: `This loop goes on while ${test}. Which round should be its last?`,
      nl: `Deze lus gaat door zolang ${test}. Welke ronde moet de laatste zijn?`,
    }),
  loopStart: (start: string) =>
    asking("loop-start", {
      en: `This loop starts with ${start}. Which round should be its first?`,
      nl: `Deze lus begint met ${start}. Welke ronde moet de eerste zijn?`,
    }),
  loopStep: (step: string) =>
    asking("loop-step", {
      en: `After each round, this loop does ${step}. Does that take it to the right next round?`,
      nl: `Na elke ronde doet deze lus ${step}. Komt ze zo bij de juiste volgende ronde?`,
    }),
  condition: (test: string) =>
    asking("condition", {
      en: `Look at the condition ${test}. Is it true exactly when it should be?`,
      nl: `Bekijk de voorwaarde ${test}. Is die precies waar wanneer dat moet?`,
    }),
  connective: (test: string) =>
    asking("and-or", {
      en: `Look at how the parts of ${test} are joined. Must they all be true, or is one enough?`,
      nl: `Bekijk hoe de delen van ${test} verbonden zijn. Moeten ze allemaal waar zijn, of is één genoeg?`,
    }),
  calculation: (code: string) =>
    asking("calculation", {
      en: `Look at ${code}. Does it work out the value that you need here?`,
      nl: `Bekijk ${code}. Levert dat de waarde op die je hier nodig hebt?`,
    }),
  precedence: (whole: string, part: string): GuidingQuestion => ({
    code: "precedence",
    say: () => ({
      en: `In ${whole}, the part ${part} is worked out first. Is that the order that you mean?`,
      nl: `In ${whole} wordt ${part} eerst uitgerekend. Is dat de volgorde die je bedoelt?`,
    }),
  }),
  order: (code: string) =>
    asking("swapped", {
      en: `Look at the order of the parts in ${code}. Is each in its right place?`,
      nl: `Bekijk de volgorde van de delen in ${code}. Staat elk op de juiste plaats?`,
    }),
  position: (code: string) =>
    asking("position", {
      en: `Look at the positions in ${code}. Counting from 0, which ones do you need?`,
      nl: `Bekijk de posities in ${code}. Welke heb je nodig, als je vanaf 0 telt?`,
    }),
  startValue: (name: string, value: string) =>
    asking("start-value", {
      en: `${name} starts as ${value}. Is that the right value to start from, for every input?`,
      nl: `${name} begint als ${value}. Is dat voor elke invoer de juiste beginwaarde?`,
    }),
  update: (code: string, name: string) =>
    asking("update", {
      en: `Look at ${code}. What should ${name} hold after this line?`,
      nl: `Bekijk ${code}. Wat moet er na deze regel in ${name} zitten?`,
    }),
  overwrites: (name: string) =>
    asking("overwritten", {
      en: `This line replaces what ${name} held before. Should the earlier value be lost?`,
      nl: `Deze regel vervangt wat er al in ${name} zat. Mag die vorige waarde verloren gaan?`,
    }),
  answer: (code: string) =>
    asking("returned-value", {
      en: `This line gives ${code} as the answer. Is that the right answer at this point?`,
      nl: `Deze regel geeft ${code} als antwoord. Is dat op dit punt het juiste antwoord?`,
    }),
  value: (value: string, within: string) =>
    asking("wrong-value", {
      en: `Look at ${value} in ${within}. Is that the value that you need here?`,
      nl: `Bekijk ${value} in ${within}. Is dat de waarde die je hier nodig hebt?`,
    }),
  text: (text: string): GuidingQuestion => ({
    code: "wrong-text",
    say: (example) => ({
      en: `Compare the text in ${text} with what is expected for ${example.en}, character by character. Mind spaces, capitals and punctuation.`,
      nl: `Vergelijk de tekst in ${text} teken voor teken met wat verwacht wordt voor ${example.nl}. Let op spaties, hoofdletters en leestekens.`,
    }),
  }),
  call: (name: string) =>
    asking("wrong-call", {
      en: `Look up what ${name} does. Is that what you need here?`,
      nl: `Zoek op wat ${name} doet. Is dat wat je hier nodig hebt?`,
    }),
  asItIs: (code: string) =>
    asking("missing-step", {
      en: `${code} is used here as it is. Does something have to happen to it first?`,
      nl: `${code} wordt hier zo gebruikt. Moet er eerst nog iets mee gebeuren?`,
    }),
  inEachRound: (code: string) =>
    asking("inside-loop", {
      en: `${code} stands inside the loop. Should it really happen in each round?`,
      nl: `${code} staat in de lus. Moet dat echt in elke ronde gebeuren?`,
    }),
  onlyOnce: (code: string) =>
    asking("outside-loop", {
      en: `${code} stands outside the loop, so it does not happen again in each round. Is that enough?`,
      nl: `${code} staat buiten de lus, en gebeurt dus niet in elke ronde opnieuw. Is dat genoeg?`,
    }),
  earlyReturn: (code: string) =>
    asking("early-return", {
      en: `${code} ends the whole function, though the loop may have more rounds to go. Do you already know the answer at that moment?`,
      nl: `${code} beëindigt de hele functie, ook als de lus nog rondes te gaan heeft. Ken je het antwoord op dat moment al?`,
    }),
  moment: (code: string) =>
    asking("wrong-moment", {
      en: `Look at when ${code} happens. Is that the right moment, and in the right cases?`,
      nl: `Bekijk wanneer ${code} gebeurt. Is dat het juiste moment, en in de juiste gevallen?`,
    }),
  needless: (code: string) =>
    asking("needless-step", {
      en: `Look at ${code}. What is it for, and does it belong here?`,
      nl: `Bekijk ${code}. Waar dient dat voor, en hoort het hier thuis?`,
    }),
  branchOrder: (first: string, later: string) =>
    asking("branch-order", {
      en: `${first} is tested before ${later}. Which of the two should win when both are true?`,
      nl: `${first} wordt vóór ${later} getest. Welke van de twee moet winnen als ze allebei waar zijn?`,
    }),
  alsoTested: (first: string, later: string) =>
    asking("else-if", {
      en: `${later} is tested too when ${first} was true. Should both branches be able to run?`,
      nl: `${later} wordt ook getest als ${first} al waar was. Mogen beide takken uitgevoerd worden?`,
    }),
  notTested: (first: string, later: string) =>
    asking("else-if", {
      en: `${later} is not tested when ${first} was true. Can both be true at once?`,
      nl: `${later} wordt niet getest als ${first} al waar was. Kunnen ze allebei tegelijk waar zijn?`,
    }),
  repeats: (test: string) =>
    asking("if-or-while", {
      en: `How many times should this block run when ${test} is true: once, or for as long as that holds?`,
      nl: `Hoe vaak moet dit blok uitgevoerd worden als ${test} waar is: één keer, of zolang dat zo blijft?`,
    }),
  goesOn: (test: string) =>
    asking("loop-exit", {
      en: `What should the loop do once ${test} has been true: go on with this round, go to the next, or stop?`,
      nl: `Wat moet de lus doen zodra ${test} waar is: deze ronde afmaken, naar de volgende gaan, of stoppen?`,
    }),
  leftAsItWas: (name: string) =>
    asking("missing-update", {
      en: `Follow ${name} through this block. Does it have the right value for what comes next?`,
      nl: `Volg ${name} door dit blok. Heeft die daarna de juiste waarde voor wat volgt?`,
    }),
  usedUp: (name: string) =>
    asking("used-up", {
      en: `The lines above have changed ${name}. What does it hold by the time that it is used here?`,
      nl: `De regels hierboven hebben ${name} veranderd. Wat zit er nog in op het moment dat je het hier gebruikt?`,
    }),
  afterLoop: (name: string) =>
    asking("after-loop", {
      en: `When this loop ends, is all of the work done? Look at what is left in ${name}.`,
      nl: `Is al het werk gedaan als deze lus eindigt? Kijk wat er nog in ${name} zit.`,
    }),
  lostValue: (first: string, name: string): GuidingQuestion => ({
    code: "overwritten",
    say: () => ({
      en: `${first} replaces the old value of ${name}. Does the next line still need that old value?`,
      nl: `${first} vervangt de oude waarde van ${name}. Heeft de volgende regel die oude waarde nog nodig?`,
    }),
  }),
  noAnswer: (): GuidingQuestion => ({
    code: "missing-return",
    say: (example) => ({
      en: `For ${example.en}, the function gets past this point without a \`return\`. What should it give then?`,
      nl: `Voor ${example.nl} komt de functie voorbij dit punt zonder \`return\`. Wat moet ze dan teruggeven?`,
    }),
  }),
  specialCase: (name: string): GuidingQuestion => ({
    code: "special-case",
    say: (example) => ({
      en: `Look at ${name} in ${example.en}. What should the function do for such a value, before it does anything else?`,
      nl: `Bekijk ${name} in ${example.nl}. Wat moet de functie voor zo'n waarde doen, nog vóór al het andere?`,
    }),
  }),
} satisfies Record<string, (...quoted: string[]) => GuidingQuestion>;

export const skippedWithLoop = (check: string): Said => ({
  en: `${check} stands inside the loop, and a case that fails never gets there. Does this check belong in the loop?`,
  nl: `${check} staat in de lus, en een test die faalt komt daar nooit. Hoort deze controle in de lus?`,
});

const isCondition = (node: Node, parent: Node | undefined): boolean =>
  parent !== undefined && "test" in parent && parent.test === node && parent.type !== "SwitchCase";

/** The question that suits the place of an expression, for an edit that has none of its own. */
export function questionAt(node: Node, code: EditableFile): GuidingQuestion {
  const path = [node, ...code.ancestorsOf(node)];
  const loop = loopHeadedBy(node, code);
  const head = loop && path[path.indexOf(loop) - 1]!;
  if (head && loop.type === "ForStatement" && head !== loop.test)
    return head === loop.init
      ? ASK.loopStart(code.quote(code.source(head).replace(/^(let|var) /, "")))
      : ASK.loopStep(code.quote(head));
  if (head && isCondition(head, loop)) return ASK.loopEnd(code.quote(head));
  for (const [index, own] of path.entries()) {
    const parent = path[index + 1];
    const isLiteral = /^(Literal|UnaryExpression)$/.test(node.type);
    if (
      parent?.type === "MemberExpression" &&
      parent.property === own &&
      !(own.type === "Literal" && typeof own.value === "string") &&
      parent.computed
    )
      return index > 0 || isLiteral
        ? ASK.position(code.quote(parent))
        : ASK.value(code.quote(own), code.quote(parent));
    if (
      parent?.type === "CallExpression" &&
      /\.(slice|substring|substr|splice|charAt|at)$/.test(code.source(parent.callee)) &&
      own !== parent.callee
    )
      return ASK.position(code.quote(parent));
    if (isCondition(own, parent)) return ASK.condition(code.quote(own));
    if (
      index === 0 &&
      isLiteral &&
      parent?.type === "VariableDeclarator" &&
      Reflect.get(path[2]!, "kind") !== "const"
    )
      return ASK.startValue(code.quote(parent.id), code.quote(own));
    if (index === 0 && parent?.type === "ReturnStatement") return ASK.answer(code.quote(own));
    if (own.type === "AssignmentExpression" && index <= 1)
      return ASK.update(code.quote(own), code.quote(own.left));
    if (!parent || /(Statement|Declaration|FunctionExpression|Definition)$/.test(parent.type)) break;
  }
  const parent = path[1]!;
  const isSmall =
    /^(Identifier|Literal|MemberExpression)$/.test(node.type) &&
    /Expression|Declarator|Property|Template/.test(parent.type);
  return isSmall ? ASK.value(code.quote(node), code.quote(parent)) : ASK.calculation(code.quote(node));
}
