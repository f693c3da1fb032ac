// What students read about a test file: the teacher's, or their own.

const en = {
  test: "The test",
  toPass: "the assertion holds",
  noError: "no error",
  notTheSame:
    "The contents are right, but this test wants the very same object or array. Do not make a copy or a new one.",
  onRightCode: "Your tests pass on the right code",
  fault: (number: number): string => `Your tests catch fault ${number}`,
  lacksFile: (file: string): string => `This test imports ${file}, and you have handed in no such file.`,
  lacksExport: (name: string, file: string): string =>
    `This test needs ${name} from ${file}, and your file does not export that.`,
  unexported: (name: string): string => `You do have ${name}, so export it.`,
  lacksDefault: (file: string): string =>
    `This test uses the default export of ${file}, and your file has none. Write export default before it.`,
  lacksWhole: (file: string): string =>
    `This test calls what ${file} exports as a whole. Your file needs module.exports = …, with your function or class and no braces around it.`,
  notRegistered:
    "This test was not reached. The test file took another turn with your code than with the right code.",
  replaced: (name: string): string =>
    `Your code replaces ${name}, on which the tests rely. Give your own function another name.`,
  timeout: (seconds: number): string =>
    `This test was not done after ${seconds} s. Look for slow code, a long timer, or a callback that is never called.`,
  neverEnds:
    "This test waits for a callback that is never called, or for a promise that is never resolved or rejected.",
  tooManyTests: "There are too many tests. Look for a loop that never ends.",
  noTests: "There are no tests that run. A test that is skipped or empty does not count.",
  failsOnRightCode: (name: string): string =>
    `Your test "${name}" fails on code that is right. Check what it expects against the statement.`,
  ownExpectation: (expected: string, actual: string): string =>
    `Your test expects: ${expected}\nThe right code gives: ${actual}`,
  doesNotLoad: (file: string): string => `${file} fails before its tests begin.`,
  firstPass: "A fault counts only once all your tests pass on the right code.",
  gotThrough: "All your tests pass on this faulty code. Add a test that it fails.",
};

const nl: typeof en = {
  test: "De test",
  toPass: "de bewering klopt",
  noError: "geen fout",
  notTheSame:
    "De inhoud klopt, maar deze test wil precies hetzelfde object of dezelfde array. Maak geen kopie en geen nieuwe.",
  onRightCode: "Je tests slagen op de juiste code",
  fault: (number) => `Je tests vinden fout ${number}`,
  lacksFile: (file) => `Deze test importeert ${file}, en zo'n bestand heb je niet ingediend.`,
  lacksExport: (name, file) =>
    `Deze test heeft ${name} uit ${file} nodig, en je bestand exporteert dat niet.`,
  unexported: (name) => `Je hebt ${name} wel, dus exporteer het.`,
  lacksDefault: (file) =>
    `Deze test gebruikt de default export van ${file}, en je bestand heeft er geen. Schrijf er export default voor.`,
  lacksWhole: (file) =>
    `Deze test roept op wat ${file} als geheel exporteert. Je bestand heeft module.exports = … nodig, met je functie of klasse en zonder accolades errond.`,
  notRegistered:
    "Deze test kwam niet aan bod. Het testbestand verliep met jouw code anders dan met de juiste code.",
  replaced: (name) =>
    `Je code vervangt ${name}, waar de tests op steunen. Geef je eigen functie een andere naam.`,
  timeout: (seconds) =>
    `Deze test was na ${seconds} s nog niet klaar. Zoek naar trage code, een lange timer, of een callback die nooit opgeroepen wordt.`,
  neverEnds:
    "Deze test wacht op een callback die nooit opgeroepen wordt, of op een promise die nooit afloopt.",
  tooManyTests: "Er zijn te veel tests. Zoek naar een lus die nooit eindigt.",
  noTests: "Er zijn geen tests die uitgevoerd worden. Een lege of overgeslagen test telt niet mee.",
  failsOnRightCode: (name) =>
    `Je test "${name}" faalt op code die juist is. Vergelijk wat hij verwacht met de opgave.`,
  ownExpectation: (expected, actual) => `Je test verwacht: ${expected}\nDe juiste code geeft: ${actual}`,
  doesNotLoad: (file) => `${file} faalt nog voor de tests beginnen.`,
  firstPass: "Een fout telt pas mee als al je tests slagen op de juiste code.",
  gotThrough: "Al je tests slagen op deze foute code. Voeg een test toe waarop ze faalt.",
};

export const SUITE_MESSAGES = { en, nl };
