import { count } from "./count.ts";
import type { CoreMessages } from "./en.ts";

const tests = (number: number, adjective = ""): string =>
  count(number, `${adjective}test`, `${adjective}testen`);
const decimal = (number: number): string => String(number).replace(".", ",");

export const nl: CoreMessages = {
  code: "nl",
  status: {
    correct: "Correct",
    wrong: "Fout antwoord",
    "output limit exceeded": "Uitvoerlimiet overschreden",
    "runtime error": "Uitvoeringsfout",
    "compilation error": "Compilatiefout",
    "memory limit exceeded": "Geheugenlimiet overschreden",
    "time limit exceeded": "Tijdslimiet overschreden",
    "internal error": "Interne fout",
    "not run": "Niet uitgevoerd",
  },
  channel: {
    return: "Resultaat",
    exception: "Fout",
    stdout: "Uitvoer",
    stderr: "Foutuitvoer",
    exit_code: "Exitcode",
    file: "Bestand",
  },
  severity: { error: "Fout", warning: "Waarschuwing", info: "Opmerking" },
  type: {
    null: "null",
    undefined: "undefined",
    none: "null of undefined",
    date: "een Date",
    boolean: "een boolean",
    number: "een getal",
    bigint: "een bigint",
    string: "een string",
    list: "een array",
    set: "een Set",
    dict: "een Map of een gewoon object",
    map: "een Map",
    object: "een gewoon object",
    instance: (name) => `een instantie van ${name}`,
  },
  view: {
    feedback: "Feedback",
    expected: "verwacht",
    actual: "jij gaf",
    nothing: "(niets)",
    anyAccepted: "(een waarde die de controle van de oefening aanvaardt)",
    passesCheck: (check) => `een waarde die voldoet aan ${check}`,
    input: "Invoer",
    printed: "Je printte",
    hint: "Tip",
    cause: "Oorzaak",
    clue: "Aanwijzing",
    code: "Jouw code",
    codeCut: "De rest van het bestand wordt niet getoond.",
    hiddenCase: "Verborgen test",
    feedbackFor: (student) => `Feedback voor ${student}`,
    gradedFile: "beoordeeld bestand",
    teachersComment: "Opmerking van je lesgever",
    adjusted: "Je lesgever heeft deze score bepaald.",
    judgesScore: (earned, possible) => `De judge gaf ${decimal(earned)} / ${decimal(possible)}.`,
    showAll: "Alles tonen",
    showMore: "Meer tonen",
    isCut: "Dit is te lang om helemaal te tonen. Een … staat voor wat is weggelaten.",
    thrownAt: "Deze fout kwam van:",
    toCode: "Ga naar je code",
    line: (line) => `regel ${line}`,
    position: (line, character) => `regel ${line}, teken ${character}`,
    number: decimal,
    score: (earned, possible) => `Score: ${decimal(earned)} / ${decimal(possible)}`,
    passed: (number) => `${tests(number)} geslaagd`,
    notRun: (number) => `${tests(number)} niet uitgevoerd`,
    hiddenNotRun: (number) => `${tests(number, "verborgen ")} niet uitgevoerd`,
    notRunBecause: {
      earlierCase: (call) => `omdat “${call}” eerder al mislukte`,
      earlierHiddenCase: "omdat een verborgen test eerder al mislukte",
      limits: "omdat in dit tabblad al drie keer een limiet overschreden werd",
      totalTime: "omdat de tijd voor alle testen samen op was",
    },
    hiddenCases: (number) => tests(number, "verborgen "),
    stepsLeftOut: (number) => `nog ${count(number, "stap", "stappen")}`,
    hiddenFailed: (number, statuses) => `${tests(number, "verborgen ")} niet geslaagd (${statuses})`,
    sameCause: (number) => `Hetzelfde geldt voor ${tests(number, "andere ")}:`,
    sameAsAbove: "Dezelfde oorzaak als hierboven.",
    moreFailures: (number) => `Nog ${tests(number)} niet geslaagd:`,
    andMore: (number) => `en nog ${number}`,
    randomInputs: (number) => `${number} keer willekeurige invoer`,
    shrunkInput: "Willekeurige invoer, zo klein mogelijk gemaakt",
    watching: "Wacht tot je opnieuw opslaat. Druk op Ctrl+C om te stoppen.",
  },
  summary: {
    allPassed: "Alle testen zijn geslaagd.",
    onlyHidden:
      "Alle zichtbare testen zijn geslaagd. Alleen verborgen testen falen: zoek invoer die niet in de voorbeelden voorkomt.",
    failed: (failed, total) => `${failed} van ${tests(total)} niet geslaagd.`,
    nothingRan: "Je code kon niet uitgevoerd worden, dus er is niets getest.",
    ruleBroken: "Je code overtreedt een regel van deze oefening en levert daarom geen punten op.",
    internal: "Er ging iets mis in de judge of de oefening. Dat ligt niet aan jou: meld het aan je lesgever.",
  },
  rejection: {
    syntax: (detail) => `Syntaxfout: ${detail}`,
    unclosed: (bracket) =>
      `Deze ${bracket} staat nog open aan het einde van het bestand. Er ontbreekt een sluitend haakje, hier of in de code erbinnen.`,
    "foreign-import": (name) =>
      `Je kan "${name}" niet importeren. Alleen de ingebouwde modules van Node en je eigen bestanden zijn beschikbaar.`,
    "unlisted-package": (names) =>
      `Dit kan je niet importeren. De packages die deze oefening toelaat, zijn: ${names}.`,
    "unusable-package": (detail) =>
      `Je importeert een deel van een package dat hier niet bruikbaar is: ${detail}`,
    "missing-import": (name) =>
      `Je importeert "${name}", maar dat hoort niet bij je oplossing. Zet die code in dit bestand, of dien een map met beide in.`,
    "no-page": (name) => `Deze oefening opent ${name}, en zo'n pagina heb je niet ingediend.`,
    "needs-react": () => "Dit is JSX, en deze oefening heeft geen React.",
    "ambiguous-entry": (names) =>
      `Het is niet duidelijk welk bestand getest moet worden (${names}). Dien er maar één in, of noem het juiste submission.ts.`,
    "no-source": () => "Wat je indiende, bevat geen TypeScript- of JavaScript-bestand.",
    "broken-archive": () => "Deze zip is beschadigd of onvolledig. Maak hem opnieuw en dien de nieuwe in.",
    "locked-archive": () => "Deze zip heeft een wachtwoord. Dien er een zonder in.",
    "large-archive": () =>
      "Deze zip is te groot: hij mag 100 MB en 100.000 items bevatten, met één niveau van zips erin. Laat node_modules weg.",
    "escaping-archive": (name) =>
      `Deze zip bevat ${name}, een pad dat erbuiten leidt. Maak hem opnieuw vanuit de map van je project.`,
    "other-archive": (name) =>
      `${name} is een soort archief dat hier niet geopend kan worden. Dien een zip in.`,
    "not-source": () =>
      "Dit is geen TypeScript- of JavaScript-bestand. De naam moet eindigen op .ts, .tsx, .mts, .js, .jsx, .mjs of .cjs, of anders op .zip.",
    "not-text": () =>
      "Dit is niet leesbaar als tekst. Dien het bronbestand zelf in, geen archief of document.",
    link: () => "Dit is een symbolische link, en links worden niet gevolgd. Dien het bestand zelf in.",
    "too-large": () => "De oplossing is te groot: ze mag 200 bronbestanden en 4 MB code bevatten.",
    "too-complex": () => "De code is te diep genest om gelezen te worden.",
    decorator: () =>
      "Node kan in JavaScript geen decorators (@naam) uitvoeren. Gebruik een TypeScript-bestand, of roep de functie zelf op.",
  },
  whole: {
    loadOutput: (output) => `Je bestand printte dit tijdens het laden:\n${output}`,
    typeErrors: "Deze oefening vraagt code zonder typefouten. Verbeter ze, dan worden de testen uitgevoerd.",
    typecheckUnfinished: "De typecontrole raakte niet klaar binnen haar limieten. Maak je types eenvoudiger.",
    lintUnfinished: "De linter raakte niet klaar.",
    totalTime: (seconds) =>
      `Je code heeft de ${seconds} s voor alle testen samen opgebruikt, dus de overige testen zijn niet uitgevoerd.`,
  },
  hint: {
    missingName: (name) =>
      `Op het hoogste niveau van je bestand bestaat niets met de naam ${name}. Declareer het daar, met precies die naam.`,
    missingMember: (name, owner) => `${owner} heeft geen methode of eigenschap met de naam ${name}.`,
    nearName: (name) => `Je hebt wel ${name}: kijk de spelling na.`,
    notCallable: (name) => `${name} bestaat, maar is geen functie en kan dus niet opgeroepen worden.`,
    printedNotReturned: (printed) =>
      `Je printte ${printed}, maar de functie moet het teruggeven. Gebruik return in plaats van console.log.`,
    returnedNotPrinted: (value) =>
      `Je gaf ${value} terug, maar het moet geprint worden. Gebruik console.log in plaats van return.`,
    noReturn:
      "De oproep gaf undefined. Dat is de waarde van een onbestaand element, van een ontbrekende eigenschap, van een variabele die nooit een waarde kreeg, en van een functie die niets teruggeeft.",
    unexpectedReturn: (value) => `Deze oproep mag niets teruggeven, maar gaf ${value} terug.`,
    unexpectedOutput:
      "Deze test verwacht die uitvoer niet. Verwijder de console.log of console.error die ze print.",
    noOutput: "Deze test kreeg geen uitvoer. Kijk na of je code een console.log bereikt.",
    printedAsError:
      "Je printte de juiste tekst, maar als foutuitvoer. Gebruik console.log in plaats van console.error.",
    at: (path) => `Bij ${path}: `,
    onLine: (line) => `Op regel ${line}: `,
    inKey: "In een van de sleutels: ",
    inMember: "In een van de elementen: ",
    wrongType: (actual, expected) => `Je gaf ${actual}, maar er wordt ${expected} verwacht.`,
    wordForValue: (actual, expected) =>
      `Je gaf de waarde ${actual}, maar de oefening verwacht de tekst ${expected}, dus een string.`,
    emptySlot:
      "Je array heeft een lege plaats: daar is niets opgeslagen. Zulke plaatsen ontstaan door new Array(n), door delete en door toe te kennen voorbij het einde, en map en forEach slaan ze over.",
    makeSet: "Met new Set(array) maak je er een van een array.",
    makeArray: "Met [...set] maak je er een van een Set.",
    makeNumber: "Met Number(tekst) maak je er een van een string. Let op: toFixed geeft een string.",
    numberAsText:
      "Zoek waar het tekst werd: invoer, de delen van een string en de sleutels uit for…in zijn allemaal strings.",
    makeBigint: "Met BigInt(tekst) maak je er een van een string.",
    makeString: "Met String(waarde) maak je er een.",
    makeBoolean: "Gebruik true of false, zonder aanhalingstekens.",
    joinArray: 'Met array.join("") maak je er een van een array.',
    splitString: "Met [...tekst] maak je er een van een string.",
    awaitPromise: "Op een promise in een resultaat moet je eerst wachten met await.",
    notANumber:
      "Je gaf NaN, wat op een mislukte berekening wijst. Ofwel zat er iets in dat geen getal is, zoals undefined, een woord of een promise zonder await, ofwel heeft ze geen uitkomst, zoals 0 / 0.",
    wrongOrder: "Je hebt de juiste elementen, maar in een andere volgorde.",
    wrongLineOrder: "Je hebt de juiste regels, maar in een andere volgorde.",
    whitespace: (expected, actual) =>
      `Alleen de witruimte verschilt: verwacht ${expected}, maar jij gaf ${actual}.`,
    letterCase: (expected, actual) =>
      `Alleen hoofdletters en kleine letters verschillen: verwacht ${expected}, maar jij gaf ${actual}.`,
    lookAlike: (expected, actual) =>
      `Je gaf ${actual} waar ${expected} verwacht wordt. Ze lijken op elkaar, maar het zijn verschillende tekens.`,
    storedOtherwise: (expected, actual) =>
      `Je gaf ${actual} waar ${expected} verwacht wordt. Ze zien er hetzelfde uit, maar zijn als verschillende tekens opgeslagen.`,
    normalize: "Met tekst.normalize() krijg je de verwachte vorm.",
    invalidByte: (byte, line) =>
      `Op regel ${line} van je tekst staat de byte ${byte}, en dat is geen teken in UTF-8. Schrijf tekst als een string, zonder andere codering zoals "latin1", en knip een Buffer niet midden in een teken door.`,
    extraInvisible: (character, text) =>
      `In je tekst staat het onzichtbare teken ${character} op een plaats waar het niet hoort: ${text}.`,
    missingInvisible: (character, text) =>
      `In de verwachte tekst staat het onzichtbare teken ${character} op een plaats waar jij het niet hebt: ${text}.`,
    rounded: (actual, expected) =>
      `${actual} is ${expected} met minder decimalen. Het antwoord moet er meer hebben.`,
    notRounded:
      "Het verwachte getal is het jouwe met minder decimalen. Kijk na of de oefening vraagt om af te ronden.",
    inexact: "Boven 2 ** 53 verliest een getal zijn laatste cijfers. Reken met bigints, zoals 10n.",
    differsAt: (path, expected, actual) =>
      `Het eerste verschil zit bij ${path}: verwacht ${expected}, maar jij gaf ${actual}.`,
    differsOnLine: (line, expected, actual) =>
      `Het eerste verschil zit op regel ${line}: verwacht ${expected}, maar jij gaf ${actual}.`,
    missingLine: (line, expected) => `Je tekst stopt te vroeg: regel ${line} moet ${expected} zijn.`,
    extraLine: (line, actual) =>
      `Je tekst gaat te lang door: regel ${line}, ${actual}, hoort er niet te staan.`,
    length: (expected, actual) =>
      `Je array heeft ${count(actual, "element", "elementen")}, maar moet er ${expected} hebben.`,
    "missing-member": (member) => `In je resultaat staat ${member} één keer te weinig.`,
    "extra-member": (member) => `In je resultaat staat ${member} één keer te veel.`,
    "missing-key": (key) => `De sleutel ${key} ontbreekt.`,
    "extra-key": (key) => `De sleutel ${key} hoort er niet bij.`,
    lacks: (member) => `In je Set ontbreekt ${member}.`,
    surplus: (member) => `Je Set mag ${member} niet bevatten.`,
    changedArgument: (position, before, after) =>
      `De oproep veranderde argument ${position} van ${before} in ${after}. Laat het ongewijzigd en werk op een kopie.`,
    notAnError: (type) => `Wat je opgooide, is geen Error. Schrijf throw new ${type}(boodschap).`,
    noException: (type) =>
      `In deze test moet je code een fout opgooien, maar dat gebeurde niet. Gebruik throw new ${type}(boodschap).`,
    exceptionType: (expected, actual) => `Je gooide ${actual} op, maar het moet ${expected} zijn.`,
    messageLacks: (part) => `De boodschap van je fout moet ${part} bevatten.`,
    messageUnlike: (pattern) => `De boodschap van je fout moet passen bij ${pattern}.`,
    endlessRecursion:
      "De oproepen gingen te diep. Gebruik je recursie, kijk dan na of er een basisgeval is en of elke oproep daar dichter bij komt. Ook een enorme array uitspreiden, zoals in Math.max(...lijst), geeft deze fout.",
    undefinedAccess: (name, owner) =>
      `Je code leest ${name} van iets dat ${owner} is. Zoek een index buiten een array, een ontbrekende sleutel of een variabele die nog geen waarde heeft.`,
    undefinedResult: (name, owner) =>
      `Deze test leest ${name} van iets dat ${owner} is. Kijk na of je functies een waarde teruggeven, en of je eigenschappen er een krijgen.`,
    undefinedName: (name) =>
      `Je code gebruikt ${name}, maar dat bestaat op die plaats niet. Kijk de spelling na, en waar het gedeclareerd is.`,
    uncaughtError:
      "Deze fout kwam uit een callback, of uit een promise waar niets op wacht, en geen enkele oproeper kan ze opvangen. Zoek een vergeten await, of een throw in een timer of een andere callback.",
    earlyExit:
      "Je code beëindigde het hele proces, zoals process.exit dat doet. Gebruik return om een functie te verlaten.",
    whileLoading:
      "Dit gebeurde tijdens het laden van je bestand, nog voor de test zelf begon. Bekijk de code buiten je functies.",
    crashed: "Het proces dat je code uitvoerde, is plots gestopt.",
    missingFile: (path) =>
      `Nadat je code is uitgevoerd, bestaat het bestand ${path} niet. Kijk na of je het schrijft, met precies die naam.`,
    checkFailed: (cause) => `De controle van de oefening liep vast op deze waarde: ${cause}`,
  },
  types: {
    claim: { compiles: "moet compileren", does_not_compile: "moet een typefout zijn", is: "een type" },
    refused: (error) => `Met jouw types weigert de compiler deze code: ${error}`,
    allowed: "De compiler zou deze code moeten weigeren, maar jouw types laten ze toe. Maak ze strenger.",
    unusable: (error) => `Dit kan niet aan jouw types getoetst worden: ${error}`,
    earlier: (error) => `Een eerdere regel van deze test compileert niet met jouw types: ${error}`,
    deeper: "Deze types zien er hetzelfde uit, maar ze verschillen in een van de types die erin voorkomen.",
    declared: (name, type) => `Jouw ${name} heeft het type ${type}.`,
  },
  limit: {
    time: (seconds) =>
      `Je code was na ${seconds} s nog bezig. Zoek een lus die nooit stopt, of een snellere aanpak.`,
    sleep: () => "Je code bleef wachten. Zoek een lange timer, of een interval dat nooit gestopt wordt.",
    "never-settles": () => "Je code wacht op een promise die nooit een resultaat of een fout oplevert.",
    "total-time": () => "De tijd voor alle testen samen raakte op tijdens deze test.",
    "load-time": () =>
      "Je bestand wordt voor elke willekeurige invoer opnieuw geladen, en dat duurde samen te lang. Verplaats traag werk van buiten je functies naar de functies die het nodig hebben, en verwijder je eigen testoproepen.",
    memory: () => "Je code gebruikte te veel geheugen. Zoek een array of string die blijft groeien.",
    output: () => "Je code printte te veel. Zoek een console.log in een lus die nooit stopt.",
    value: () => "Je resultaat is te groot, of te diep genest, om te vergelijken.",
    disk: () => "Je code schreef te veel naar de schijf.",
  },
};
