import { count } from "../../messages/count.ts";

const en = {
  name: "English",
  locale: "en-GB",
  copy: "Copy",
  copied: "Copied",
  show: "Show",
  pages: "Pages",
  findStudent: "Name or id",
  download: (file: string): string => `Download ${file}`,
  offline: "The site cannot be reached. Check your connection, and try again. What you typed is still here.",
  group: "Group",
  allGroups: "All groups",
  menu: {
    label: "Main menu",
    skip: "Skip to the content",
    course: "Course",
    scoresheet: "Scoresheet",
    exercises: "Exercises",
    people: "People",
    marks: "Marks",
    signOut: "Sign out",
    courses: "Courses",
    marking: "Marking",
  },
  done: {
    saved: "Saved.",
    password: "Your password is saved. Use it to sign in from now on.",
    signedOut: "You are signed out.",
    joinClosed: "The join link no longer works.",
    removed: "That person and all their data are removed.",
    retried: "The submissions are being graded again.",
    regraded: "The new verdicts count from now on.",
    merged: "The two accounts are now one.",
    leftCourse: "That person is out of the course. Their work is kept, in case they come back.",
    hasAccount: "This person is added. They have an account already, and sign in as before.",
    released: "The marks and comments are released.",
    nobodyLeft: "There is no further student for you here.",
    asked: "Your question is sent. The answer will appear on this page.",
    sittingEnded: "Your exam has ended. What you had typed is handed in too.",
  },
  error: {
    title: "That did not work",
    notFound: "Not found",
    toCourse: "Go to the course",
  },
  notices: {
    label: "Notices",
    toList: "See the exercises",
    andMore: (names: string, more: number): string => `${names} and ${more} more`,
    courseFile: (cause: string): string =>
      `The course's folder is not taken, so its last good version stays in force. ${cause}`,
    courseId: (old: string, next: string): string =>
      `The course's id has changed from ${old} to ${next}. Nothing in the folder is taken until a teacher says whether this is a new edition.`,
    broken: (names: string): string => `Cannot be read: ${names}.`,
    left: (names: string): string =>
      `No longer in the course, and still counted until a teacher links or retires it: ${names}.`,
    unlisted: (names: string): string =>
      `Left the course before the upgrade, and has work that does not count: ${names}.`,
    needsRegrade: (names: string): string => `Changed since it was graded, so it needs a regrade: ${names}.`,
    referenceFails: (names: string): string => `The reference fails its own testplan: ${names}.`,
    faults: (number: number): string => `The judge failed on ${count(number, "submission", "submissions")}.`,
    noWorker: "No worker is running, so nothing is graded. Submissions are kept until one starts.",
    toMarking: "Go to the marking",
    laterAttempt: (names: string): string =>
      `A student handed in again after they were marked, and the earlier mark stands: ${names}.`,
  },
};

const nl: typeof en = {
  name: "Nederlands",
  locale: "nl-BE",
  copy: "Kopiëren",
  copied: "Gekopieerd",
  show: "Tonen",
  pages: "Pagina's",
  findStudent: "Naam of id",
  download: (file) => `${file} downloaden`,
  offline:
    "De site is niet bereikbaar. Kijk je verbinding na en probeer opnieuw. Wat je typte, staat er nog.",
  group: "Groep",
  allGroups: "Alle groepen",
  menu: {
    label: "Hoofdmenu",
    skip: "Naar de inhoud",
    course: "Cursus",
    scoresheet: "Puntenlijst",
    exercises: "Oefeningen",
    people: "Personen",
    marks: "Punten",
    signOut: "Afmelden",
    courses: "Cursussen",
    marking: "Verbeteren",
  },
  done: {
    saved: "Opgeslagen.",
    password: "Je wachtwoord is opgeslagen. Meld je er voortaan mee aan.",
    signedOut: "Je bent afgemeld.",
    joinClosed: "De inschrijflink werkt niet meer.",
    removed: "Die persoon en al diens gegevens zijn verwijderd.",
    retried: "De inzendingen worden opnieuw beoordeeld.",
    regraded: "De nieuwe beoordelingen tellen vanaf nu.",
    merged: "De twee accounts zijn nu één.",
    leftCourse: "Die persoon zit niet meer in de cursus. Het werk blijft bewaard, voor als die terugkomt.",
    hasAccount: "Deze persoon is toegevoegd, had al een account en meldt zich aan zoals voordien.",
    released: "De punten en opmerkingen zijn vrijgegeven.",
    nobodyLeft: "Er is hier geen volgende student voor jou.",
    asked: "Je vraag is verstuurd. Het antwoord komt op deze pagina.",
    sittingEnded: "Je examen is afgelopen. Wat je getypt had, is ook ingediend.",
  },
  error: {
    title: "Dat is niet gelukt",
    notFound: "Niet gevonden",
    toCourse: "Naar de cursus",
  },
  notices: {
    label: "Meldingen",
    toList: "Naar de oefeningen",
    andMore: (names, more) => `${names} en nog ${more}`,
    courseFile: (cause) =>
      `De map van de cursus wordt niet overgenomen, dus de laatste goede versie blijft gelden. ${cause}`,
    courseId: (old, next) =>
      `De id van de cursus is gewijzigd van ${old} naar ${next}. Niets uit de map wordt overgenomen tot een lesgever zegt of dit een nieuwe editie is.`,
    broken: (names) => `Kan niet gelezen worden: ${names}.`,
    left: (names) => `Niet meer in de cursus, en telt mee tot een lesgever ze koppelt of schrapt: ${names}.`,
    unlisted: (names) => `Voor de upgrade uit de cursus verdwenen, met werk dat niet meetelt: ${names}.`,
    needsRegrade: (names) => `Gewijzigd sinds de beoordeling, dus een herbeoordeling is nodig: ${names}.`,
    referenceFails: (names) => `De voorbeeldoplossing faalt op haar eigen testplan: ${names}.`,
    faults: (number) => `De judge faalde bij ${count(number, "inzending", "inzendingen")}.`,
    noWorker:
      "Er draait geen worker, dus er wordt niets beoordeeld. Inzendingen blijven bewaard tot er een start.",
    toMarking: "Naar het verbeteren",
    laterAttempt: (names) =>
      `Een student diende opnieuw in na het verbeteren, en de eerdere punten blijven staan: ${names}.`,
  },
};

export const FRAME_WORDS = { en, nl };
