// The rules for logic errors. They share their finders, since one edit gets another question in each kind of place.
// Each question must hold for every edit that uses it.
import type { Node } from "../../analysis/syntax.ts";
import type { EditableFile } from "../editable-file.ts";
import type { Said } from "../finding.ts";
import { loopHeadedBy } from "../nodes.ts";
import { missingReturn } from "../pitfalls/functions.ts";
import { type CauseRule, type RuleWording, type Say, filledIn, sayFor } from "../rule.ts";
import type { GuidingQuestion } from "./logic-error.ts";

/** All that `ASK` is made of. */
export const LOGIC_ERRORS: CauseRule[] = [];

/** `$0` in a message is a case that the edit repairs. */
function question<const Wording extends RuleWording>(
  rule: CauseRule<Wording>,
): Say<Wording, GuidingQuestion> {
  LOGIC_ERRORS.push(rule);
  return sayFor(rule.messages, (message, fillings): GuidingQuestion => ({
    code: rule.code,
    say: (example) => filledIn(message, fillings, example),
  }));
}

const byHand = <const Text extends string>({
  en,
  nl,
}: Said & { en: Text }): Said & { en: `${Text} ${string}` } => ({
  en: `${en} Try it by hand for $0.`,
  nl: `${nl} Probeer het met de hand voor $0.`,
});

export const ASK = {
  boundary: question({
    code: "boundary",
    title: {
      en: "A comparison that is wrong at its boundary",
      nl: "Een vergelijking die fout is op de grens",
    },
    messages: {
      en: "Look at the comparison $1. What should happen when $2 is exactly $3?",
      nl: "Bekijk de vergelijking $1. Wat moet er gebeuren als $2 precies $3 is?",
    },
  }),
  loopEnd: question({
    code: "loop-bound",
    title: { en: "A loop that ends at the wrong round", nl: "Een lus die bij de verkeerde ronde eindigt" },
    messages: byHand({
      en: "This loop goes on while $1. Which round should be its last?",
      nl: "Deze lus gaat door zolang $1. Welke ronde moet de laatste zijn?",
    }),
  }),
  loopStart: question({
    code: "loop-start",
    title: { en: "A loop that starts at the wrong round", nl: "Een lus die bij de verkeerde ronde begint" },
    messages: byHand({
      en: "This loop starts with $1. Which round should be its first?",
      nl: "Deze lus begint met $1. Welke ronde moet de eerste zijn?",
    }),
  }),
  loopStep: question({
    code: "loop-step",
    title: { en: "A loop with the wrong step", nl: "Een lus met de verkeerde stap" },
    messages: byHand({
      en: "After each round, this loop does $1. Does that take it to the right next round?",
      nl: "Na elke ronde doet deze lus $1. Komt ze zo bij de juiste volgende ronde?",
    }),
  }),
  condition: question({
    code: "condition",
    title: { en: "A wrong condition", nl: "Een verkeerde voorwaarde" },
    messages: byHand({
      en: "Look at the condition $1. Is it true exactly when it should be?",
      nl: "Bekijk de voorwaarde $1. Is die precies waar wanneer dat moet?",
    }),
  }),
  connective: question({
    code: "and-or",
    title: { en: "Conditions joined in the wrong way", nl: "Voorwaarden die verkeerd verbonden zijn" },
    messages: byHand({
      en: "Look at how the parts of $1 are joined. Must they all be true, or is one enough?",
      nl: "Bekijk hoe de delen van $1 verbonden zijn. Moeten ze allemaal waar zijn, of is één genoeg?",
    }),
  }),
  calculation: question({
    code: "calculation",
    title: { en: "A wrong calculation", nl: "Een verkeerde berekening" },
    messages: {
      en: "Work out $1 by hand for $0. Which value does it give, and which one do you need here?",
      nl: "Reken $1 met de hand uit voor $0. Welke waarde geeft het, en welke heb je hier nodig?",
    },
  }),
  precedence: question({
    code: "precedence",
    title: { en: "Operations in the wrong order", nl: "Bewerkingen in de verkeerde volgorde" },
    messages: {
      en: "In $1, the part $2 is worked out first. Is that the order that you mean?",
      nl: "In $1 wordt $2 eerst uitgerekend. Is dat de volgorde die je bedoelt?",
    },
  }),
  order: question({
    code: "swapped",
    title: { en: "Parts in the wrong order", nl: "Delen in de verkeerde volgorde" },
    messages: byHand({
      en: "Look at the order of the parts in $1. Is each in its right place?",
      nl: "Bekijk de volgorde van de delen in $1. Staat elk op de juiste plaats?",
    }),
  }),
  position: question({
    code: "position",
    title: { en: "A wrong position", nl: "Een verkeerde positie" },
    messages: byHand({
      en: "Look at the positions in $1. Counting from 0, which ones do you need?",
      nl: "Bekijk de posities in $1. Welke heb je nodig, als je vanaf 0 telt?",
    }),
  }),
  startValue: question({
    code: "start-value",
    title: { en: "A wrong start value", nl: "Een verkeerde beginwaarde" },
    messages: byHand({
      en: "$1 starts as $2. Is that the right value to start from, for every input?",
      nl: "$1 begint als $2. Is dat voor elke invoer de juiste beginwaarde?",
    }),
  }),
  update: question({
    code: "update",
    title: { en: "A variable that is updated wrongly", nl: "Een variabele die verkeerd bijgewerkt wordt" },
    messages: byHand({
      en: "Look at $1. What should $2 hold after this line?",
      nl: "Bekijk $1. Wat moet er na deze regel in $2 zitten?",
    }),
  }),
  ...question({
    code: "overwritten",
    title: {
      en: "A value overwritten while it is still needed",
      nl: "Een waarde overschreven terwijl ze nog nodig is",
    },
    messages: {
      overwrites: byHand({
        en: "This line replaces what $1 held before. Should the earlier value be lost?",
        nl: "Deze regel vervangt wat er al in $1 zat. Mag die vorige waarde verloren gaan?",
      }),
      lostValue: {
        en: "$1 replaces the old value of $2. Does the next line still need that old value?",
        nl: "$1 vervangt de oude waarde van $2. Heeft de volgende regel die oude waarde nog nodig?",
      },
    },
  }),
  answer: question({
    code: "returned-value",
    title: { en: "The wrong value is returned", nl: "De verkeerde waarde wordt teruggegeven" },
    messages: byHand({
      en: "This line gives $1 as the answer. Is that the right answer at this point?",
      nl: "Deze regel geeft $1 als antwoord. Is dat op dit punt het juiste antwoord?",
    }),
  }),
  value: question({
    code: "wrong-value",
    title: { en: "The wrong variable or value", nl: "De verkeerde variabele of waarde" },
    messages: byHand({
      en: "Look at $1 in $2. Is that the value that you need here?",
      nl: "Bekijk $1 in $2. Is dat de waarde die je hier nodig hebt?",
    }),
  }),
  text: question({
    code: "wrong-text",
    title: { en: "A text that differs from the expected one", nl: "Een tekst die afwijkt van de verwachte" },
    messages: {
      en: "Compare the text in $1 with what is expected for $0, character by character. Mind spaces, capitals and punctuation.",
      nl: "Vergelijk de tekst in $1 teken voor teken met wat verwacht wordt voor $0. Let op spaties, hoofdletters en leestekens.",
    },
  }),
  call: question({
    code: "wrong-call",
    title: { en: "The wrong built-in function", nl: "De verkeerde ingebouwde functie" },
    messages: byHand({
      en: "Look up what $1 does. Is that what you need here?",
      nl: "Zoek op wat $1 doet. Is dat wat je hier nodig hebt?",
    }),
  }),
  asItIs: question({
    code: "missing-step",
    title: { en: "A value that needs one more step", nl: "Een waarde die nog een stap nodig heeft" },
    messages: byHand({
      en: "$1 is used here as it is. Does something have to happen to it first?",
      nl: "$1 wordt hier zo gebruikt. Moet er eerst nog iets mee gebeuren?",
    }),
  }),
  ...question({
    code: "inside-loop",
    title: { en: "A step that should not be repeated", nl: "Een stap die niet herhaald mag worden" },
    messages: {
      inEachRound: byHand({
        en: "$1 stands inside the loop. Should it really happen in each round?",
        nl: "$1 staat in de lus. Moet dat echt in elke ronde gebeuren?",
      }),
      skippedWithLoop: {
        en: "$1 stands inside the loop, and a case that fails never gets there. Does this check belong in the loop?",
        nl: "$1 staat in de lus, en een test die faalt komt daar nooit. Hoort deze controle in de lus?",
      },
    },
  }),
  onlyOnce: question({
    code: "outside-loop",
    title: { en: "A step that is not repeated", nl: "Een stap die niet herhaald wordt" },
    messages: byHand({
      en: "$1 stands outside the loop, so it does not happen again in each round. Is that enough?",
      nl: "$1 staat buiten de lus, en gebeurt dus niet in elke ronde opnieuw. Is dat genoeg?",
    }),
  }),
  earlyReturn: question({
    code: "early-return",
    title: { en: "An answer before the loop is done", nl: "Een antwoord voor de lus klaar is" },
    messages: byHand({
      en: "$1 ends the whole function, though the loop may have more rounds to go. Do you already know the answer at that moment?",
      nl: "$1 beëindigt de hele functie, ook als de lus nog rondes te gaan heeft. Ken je het antwoord op dat moment al?",
    }),
  }),
  ...question({
    code: "wrong-moment",
    title: { en: "A step at the wrong moment", nl: "Een stap op het verkeerde moment" },
    messages: {
      moment: byHand({
        en: "Look at where $1 stands. What must be done before it, and what only after it?",
        nl: "Bekijk waar $1 staat. Wat moet ervoor gebeuren, en wat pas erna?",
      }),
      underTest: byHand({
        en: "Whether $1 happens depends on the test $2. Should it?",
        nl: "Of $1 gebeurt, hangt af van de test $2. Is dat de bedoeling?",
      }),
      outsideTest: byHand({
        en: "$1 stands outside the branches of the test $2. In which cases should it happen?",
        nl: "$1 staat buiten de takken van de test $2. In welke gevallen moet het gebeuren?",
      }),
    },
  }),
  needless: question({
    code: "needless-step",
    title: { en: "A step that does not belong", nl: "Een stap die er niet bij hoort" },
    messages: byHand({
      en: "Look at $1. What is it for, and does it belong here?",
      nl: "Bekijk $1. Waar dient dat voor, en hoort het hier thuis?",
    }),
  }),
  branchOrder: question({
    code: "branch-order",
    title: { en: "Conditions tested in the wrong order", nl: "Voorwaarden getest in de verkeerde volgorde" },
    messages: byHand({
      en: "$1 is tested before $2. Which of the two should win when both are true?",
      nl: "$1 wordt vóór $2 getest. Welke van de twee moet winnen als ze allebei waar zijn?",
    }),
  }),
  ...question({
    code: "else-if",
    title: { en: "Branches that are linked in the wrong way", nl: "Takken die verkeerd gekoppeld zijn" },
    messages: {
      alsoTested: byHand({
        en: "$2 is tested too when $1 was true. Should both branches be able to run?",
        nl: "$2 wordt ook getest als $1 al waar was. Mogen beide takken uitgevoerd worden?",
      }),
      notTested: byHand({
        en: "$2 is not tested when $1 was true. Can both be true at once?",
        nl: "$2 wordt niet getest als $1 al waar was. Kunnen ze allebei tegelijk waar zijn?",
      }),
    },
  }),
  repeats: question({
    code: "if-or-while",
    title: { en: "Mixing up once and repeatedly", nl: "Verwarring tussen één keer en herhaald" },
    messages: byHand({
      en: "How many times should this block run when $1 is true: once, or for as long as that holds?",
      nl: "Hoe vaak moet dit blok uitgevoerd worden als $1 waar is: één keer, of zolang dat zo blijft?",
    }),
  }),
  goesOn: question({
    code: "loop-exit",
    title: { en: "A loop that goes on or stops wrongly", nl: "Een lus die verkeerd doorgaat of stopt" },
    messages: byHand({
      en: "What should the loop do once $1 has been true: go on with this round, go to the next, or stop?",
      nl: "Wat moet de lus doen zodra $1 waar is: deze ronde afmaken, naar de volgende gaan, of stoppen?",
    }),
  }),
  leftAsItWas: question({
    code: "missing-update",
    title: { en: "A variable that is not updated", nl: "Een variabele die niet bijgewerkt wordt" },
    messages: byHand({
      en: "Follow $1 through this block. Does it have the right value for what comes next?",
      nl: "Volg $1 door dit blok. Heeft die daarna de juiste waarde voor wat volgt?",
    }),
  }),
  usedUp: question({
    code: "used-up",
    title: {
      en: "A parameter read after it has changed",
      nl: "Een parameter gelezen nadat hij veranderd is",
    },
    messages: byHand({
      en: "The lines above have changed $1. What does it hold by the time that it is used here?",
      nl: "De regels hierboven hebben $1 veranderd. Wat zit er nog in op het moment dat je het hier gebruikt?",
    }),
  }),
  afterLoop: question({
    code: "after-loop",
    title: { en: "Work that is left when the loop ends", nl: "Werk dat overblijft als de lus eindigt" },
    messages: byHand({
      en: "When this loop ends, is all of the work done? Look at what is left in $1.",
      nl: "Is al het werk gedaan als deze lus eindigt? Kijk wat er nog in $1 zit.",
    }),
  }),
  specialCase: question({
    code: "special-case",
    title: { en: "A special case that is not handled", nl: "Een speciaal geval dat niet behandeld wordt" },
    messages: {
      en: "Look at $1 in $0. What should the function do for such a value, before it does anything else?",
      nl: "Bekijk $1 in $0. Wat moet de functie voor zo'n waarde doen, nog vóór al het andere?",
    },
  }),
  noAnswer: (): GuidingQuestion => ({
    code: missingReturn.code,
    say: (example) => missingReturn.say.noAnswer(example).said,
  }),
};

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
