import { count } from "../../messages/count.ts";

const en = {
  errors: {
    notFound: "There is nothing here for you. Check the address, or start from the course.",
    noToken: "Send a valid token, as “Authorization: Bearer <token>”. The site's Account page makes one.",
    signedOut: "You are signed out. Sign in again in another tab, and then try once more.",
    staffOnly: "This is for staff only.",
    crossSite:
      "This request came from another site, so nothing was done. Open this site itself, and try again.",
    wrongPassword:
      "That user name and password do not go together. Try again, or ask your teacher for a new link.",
    tooManyTries: (minutes: number): string =>
      `There were too many tries. Wait ${minutes} minutes, or ask your teacher for a new link.`,
    deadLink:
      "This link does not work, or no longer does. If you chose a password, sign in with that. Otherwise, ask your teacher for a new link.",
    joinClosed:
      "This join link is closed. If you joined already, sign in. Otherwise, ask your teacher for a new link.",
    idTaken:
      "Someone has that user name already. If it is yours, sign in, or ask your teacher for your personal link.",
    schoolHasPassword: "You sign in with your school account. Change its password at your school.",
    idKnown: "Someone has that user name already. Look them up in the list.",
    notYourself: "You cannot do this to your own account. Ask someone else on the staff.",
    typeTheId: (id: string): string => `Type ${id} to confirm that you mean this person.`,
    unfitName: (most: number): string =>
      `Give a name or id of 1 to ${most} characters, all of which can be seen.`,
    unfitPassword: (least: number, most: number): string =>
      `Choose a password of ${least} to ${most} characters.`,
    unfitComment: (most: number): string => `Write a text of 1 to ${most} characters.`,
    unfitPoints: (most: number): string => `Give a number of points from 0 to ${most}.`,
    notLater: "Choose a moment after the class's deadline.",
    unfitPath: (name: string): string =>
      `${name} cannot be a file's name. Use a plain path, such as src/mine.ts.`,
    noSource: "Hand in at least one .ts or .js file, or a zip.",
    tooLarge: (megabytes: number, files: number): string =>
      `A submission holds ${megabytes} MB and ${files} files at most. Leave out node_modules, and all else that is not your own code.`,
    bodyTooLarge: "That is more than the site takes at once. Send less.",
    sheetTooLarge: (megabytes: number): string =>
      `A sheet holds ${megabytes} MB at most. Delete the rows and columns that you do not need.`,
    noSheet: "Choose a CSV file first.",
    badField: (name: string): string => `“${name}” is missing, or has a value that does not fit.`,
    unreadable: (cause: string): string => `The request cannot be read: ${cause}`,
    noAttemptsLeft: (most: number): string =>
      `You have no attempts left, of the ${most} that this exercise allows.`,
    tooManyWaiting: (most: number): string =>
      `You have ${most} submissions waiting already. Wait for a verdict, and submit again.`,
    tooMuchToday: "You have handed in more than one day allows. Try again in a few hours.",
    stillTrying: "Your last try is still running. Wait for it to end.",
    brokenExercise: "This exercise cannot be used right now. Your teacher can see why, so try again later.",
    fault:
      "Something went wrong on the site. Try again in a moment, and tell your teacher if it keeps happening.",
    teachersOnly: "Only a teacher of this course may do that.",
    noCourse: "You are in no course of this site. Ask your teacher to add you.",
    archived: "This is an earlier edition of the course, which can no longer change.",
    whichCourse: (ids: string): string =>
      `More than one of your courses has this exercise. Choose with --course or ?course= from: ${ids}`,
    isStaff: "That id belongs to staff. Give their role too, if you mean them.",
    idOfAnother: "Another account has that id. If both are the same person, merge them.",
    idOfOtherName: (name: string): string =>
      `That id belongs to ${name}, of another course. Give that name if you mean them, or else another id.`,
    inOtherCourse:
      "This person is also in a course that you do not teach, so you cannot change their account.",
    selfMadeElsewhere: (id: string): string =>
      `${id} chose that id through the join link of another course. Make them staff with “judge user” on the site's machine.`,
    lastTeacher: "A course needs a teacher. Make someone else one first.",
    noOtherPerson: "Nobody else in this course has that id.",
    otherRoles: "These two have different roles in one course. Give them the same role first.",
    doubtsLeft: "The list has doubts, so nothing changed. Correct those lines, or name them in “accept”.",
    listOvertaken: "Someone added one of these people just now, so the list stopped half-way. Send it again.",
    noDeadline: "This exercise has no deadline, so there is none to move.",
    unfitAttempts: (most: number): string => `Give a whole number of attempts, from 0 to ${most}.`,
    hasNotLeft: "The course has changed since this page was made. Load it again.",
    noSuchChoice: "That choice has been made, or the id has changed again. Load this page again.",
    regradeNotReady:
      "This regrade cannot count. It is not done, was discarded, or the testplan has changed again.",
    nothingOpen: "None of these exercises has opened, so there is no mark to fill in.",
    markChanged: (by: string, mark: string): string =>
      `${by} has changed this mark to ${mark} since you read it. Nothing was saved. Load it again first.`,
    noSuchItem: (id: string, ids: string): string =>
      `This exercise has no item ${id} that staff mark. It has: ${ids}`,
    nothingToMark: "There is no graded attempt that can count. You can set the whole mark instead.",
    askedAlready: "You have asked your question about this exercise already.",
    answeredAlready: "Someone else has answered this question. Load the page again to read it.",
    noFiles: "Hand in at least one file.",
    noAnswers: "Answer at least one question, or hand in an answers.yaml.",
    unreadableAnswers: (faults: string): string =>
      `Nothing was handed in, and this cost no attempt. ${faults}`,
    noExam: "This series is no exam.",
    titleTwice: "More than one series has that title. Give one of them another in course.yaml.",
    wrongCode: "That is not the code of this exam.",
    examOver: "This exam is over.",
    sittingEnded: "Your sitting has ended.",
    noSitting: "That exam has not been started.",
    sittingElsewhere:
      "You are sitting an exam in another browser or terminal. Go on there, or ask the staff to move it. They can see that you tried.",
    sittingMoved: "Your exam is being moved. Open the course's page, and go on from there.",
    staffSitNoExam:
      "Staff can open an exam's exercises at any time. To rehearse a sitting, use a student's account.",
    sittingsRun: (number: number): string =>
      `Still at work: ${count(number, "student", "students")}. End their sittings first, or wait.`,
    noTimeLeft: "They have no time left. Give them extra minutes first.",
    noSuchStudent: "None of your students has that id.",
    unfitMinutes: (most: number): string => `Give a number of minutes from 0 to ${most}.`,
  },
};

const nl: typeof en = {
  errors: {
    notFound: "Hier staat niets voor jou. Kijk het adres na, of begin bij de cursus.",
    noToken:
      "Stuur een geldig token, als “Authorization: Bearer <token>”. Je maakt er een op de pagina Account.",
    signedOut: "Je bent afgemeld. Meld je opnieuw aan in een ander tabblad en probeer het dan nog eens.",
    staffOnly: "Dit is alleen voor lesgevers.",
    crossSite:
      "Dit verzoek kwam van een andere site, dus er is niets gebeurd. Open deze site zelf en probeer opnieuw.",
    wrongPassword:
      "Die gebruikersnaam en dat wachtwoord horen niet bij elkaar. Probeer opnieuw, of vraag je lesgever een nieuwe link.",
    tooManyTries: (minutes) =>
      `Er waren te veel pogingen. Wacht ${minutes} minuten, of vraag je lesgever een nieuwe link.`,
    deadLink:
      "Deze link werkt niet, of niet meer. Koos je een wachtwoord, meld je dan daarmee aan. Vraag anders je lesgever een nieuwe link.",
    joinClosed:
      "Deze inschrijflink is gesloten. Ben je al ingeschreven, meld je dan aan. Vraag anders je lesgever een nieuwe link.",
    idTaken:
      "Die gebruikersnaam is al in gebruik. Is het de jouwe, meld je dan aan of vraag je lesgever je persoonlijke link.",
    schoolHasPassword: "Je meldt je aan met je schoolaccount. Wijzig het wachtwoord daarvan bij je school.",
    idKnown: "Die gebruikersnaam is al in gebruik. Zoek die persoon op in de lijst.",
    notYourself: "Dit kan niet met je eigen account. Vraag het een andere lesgever.",
    typeTheId: (id) => `Typ ${id} om te bevestigen dat je deze persoon bedoelt.`,
    unfitName: (most) => `Geef een naam of id van 1 tot ${most} tekens, die allemaal zichtbaar zijn.`,
    unfitPassword: (least, most) => `Kies een wachtwoord van ${least} tot ${most} tekens.`,
    unfitComment: (most) => `Schrijf een tekst van 1 tot ${most} tekens.`,
    unfitPoints: (most) => `Geef een aantal punten van 0 tot ${most}.`,
    notLater: "Kies een moment na de deadline van de klas.",
    unfitPath: (name) => `${name} kan geen bestandsnaam zijn. Gebruik een gewoon pad, zoals src/mijn.ts.`,
    noSource: "Dien minstens één .ts- of .js-bestand in, of een zip.",
    tooLarge: (megabytes, files) =>
      `Een inzending telt hoogstens ${megabytes} MB en ${files} bestanden. Laat node_modules weg, en alles wat niet je eigen code is.`,
    bodyTooLarge: "Dat is meer dan de site in één keer aanneemt. Stuur minder.",
    sheetTooLarge: (megabytes) =>
      `Een blad telt hoogstens ${megabytes} MB. Verwijder de rijen en kolommen die je niet nodig hebt.`,
    noSheet: "Kies eerst een CSV-bestand.",
    badField: (name) => `“${name}” ontbreekt, of heeft een waarde die niet past.`,
    unreadable: (cause) => `Het verzoek is niet te lezen: ${cause}`,
    noAttemptsLeft: (most) => `Je hebt geen pogingen meer, van de ${most} die deze oefening toelaat.`,
    tooManyWaiting: (most) =>
      `Je hebt al ${most} inzendingen in de wachtrij. Wacht op een oordeel en dien dan opnieuw in.`,
    tooMuchToday: "Je hebt meer ingediend dan in één dag mag. Probeer het over enkele uren opnieuw.",
    stillTrying: "Je vorige test loopt nog. Wacht tot die klaar is.",
    brokenExercise:
      "Deze oefening is nu niet bruikbaar. Je lesgever kan zien waarom, dus probeer het later opnieuw.",
    fault:
      "Er ging iets mis op de site. Probeer het zo meteen opnieuw, en zeg het je lesgever als het blijft gebeuren.",
    teachersOnly: "Alleen een lesgever van deze cursus mag dat.",
    noCourse: "Je zit in geen enkele cursus van deze site. Vraag je lesgever om je toe te voegen.",
    archived: "Dit is een eerdere editie van de cursus, die niet meer kan wijzigen.",
    whichCourse: (ids) =>
      `Meer dan een van je cursussen heeft deze oefening. Kies met --course of ?course= uit: ${ids}`,
    isStaff: "Die id hoort bij een lesgever of assistent. Geef ook de rol, als je die persoon bedoelt.",
    idOfAnother: "Een ander account heeft die id. Zijn beide dezelfde persoon, voeg ze dan samen.",
    idOfOtherName: (name) =>
      `Die id hoort bij ${name}, van een andere cursus. Geef die naam als je die persoon bedoelt, of anders een andere id.`,
    inOtherCourse:
      "Deze persoon zit ook in een cursus die jij niet geeft, dus je kunt het account niet wijzigen.",
    selfMadeElsewhere: (id) =>
      `${id} koos die id zelf via de deelnamelink van een andere cursus. Gebruik “judge user” op de machine van de site.`,
    lastTeacher: "Een cursus heeft een lesgever nodig. Maak eerst iemand anders lesgever.",
    noOtherPerson: "Niemand anders in deze cursus heeft die id.",
    otherRoles: "Deze twee hebben in één cursus een verschillende rol. Geef hen eerst dezelfde rol.",
    doubtsLeft:
      "De lijst heeft twijfelgevallen, dus er is niets veranderd. Verbeter die regels, of noem ze in “accept”.",
    listOvertaken:
      "Iemand heeft zonet een van deze personen toegevoegd, dus de lijst is halverwege gestopt. Stuur ze opnieuw.",
    noDeadline: "Deze oefening heeft geen deadline, dus er is er geen te verplaatsen.",
    unfitAttempts: (most) => `Geef een geheel aantal pogingen, van 0 tot ${most}.`,
    hasNotLeft: "De cursus is gewijzigd sinds deze pagina gemaakt is. Laad ze opnieuw.",
    noSuchChoice: "Die keuze is al gemaakt, of de id is opnieuw gewijzigd. Laad deze pagina opnieuw.",
    regradeNotReady:
      "Deze herbeoordeling kan niet meetellen. Ze is niet klaar, is verworpen, of het testplan is opnieuw gewijzigd.",
    nothingOpen: "Geen van deze oefeningen is al open, dus er zijn geen punten in te vullen.",
    markChanged: (by, mark) =>
      `${by} heeft deze punten gewijzigd naar ${mark} sinds je ze las. Er is niets opgeslagen. Laad ze eerst opnieuw.`,
    noSuchItem: (id, ids) =>
      `Deze oefening heeft geen onderdeel ${id} dat lesgevers verbeteren. Ze heeft: ${ids}`,
    nothingToMark:
      "Er is geen beoordeelde poging die kan meetellen. Je kunt wel de punten als geheel instellen.",
    askedAlready: "Je hebt je vraag over deze oefening al gesteld.",
    answeredAlready: "Iemand anders heeft deze vraag al beantwoord. Laad de pagina opnieuw om het te lezen.",
    noFiles: "Dien minstens één bestand in.",
    noAnswers: "Beantwoord minstens één vraag, of dien een answers.yaml in.",
    unreadableAnswers: (faults) => `Er is niets ingediend, en dit kostte geen poging. ${faults}`,
    noExam: "Deze reeks is geen examen.",
    titleTwice: "Meer dan één reeks heeft die titel. Geef er een een andere titel in course.yaml.",
    wrongCode: "Dat is niet de code van dit examen.",
    examOver: "Dit examen is voorbij.",
    sittingEnded: "Je deelname is afgelopen.",
    noSitting: "Dat examen is niet begonnen.",
    sittingElsewhere:
      "Je legt een examen af in een andere browser of terminal. Ga daar verder, of vraag de toezichter om het te verplaatsen. Die ziet dat je dit probeerde.",
    sittingMoved: "Je examen wordt verplaatst. Open de pagina van de cursus, en ga daar verder.",
    staffSitNoExam:
      "Lesgevers kunnen de oefeningen van een examen altijd openen. Gebruik een studentenaccount om een deelname te oefenen.",
    sittingsRun: (number) =>
      `Nog bezig: ${count(number, "student", "studenten")}. Beëindig eerst hun deelname, of wacht.`,
    noTimeLeft: "Er is geen tijd meer over. Geef eerst extra minuten.",
    noSuchStudent: "Geen van je studenten heeft die id.",
    unfitMinutes: (most) => `Geef een aantal minuten van 0 tot ${most}.`,
  },
};

export const ERRORS_WORDS = { en, nl };
