const en = {
  signIn: {
    signIn: "Sign in",
    id: "User name or number",
    idHelp: "Use the one that your school knows you by, so that your marks reach you.",
    name: "Full name",
    password: "Password",
    newPassword: "New password",
    passwordHelp: (least: number): string => `At least ${least} characters.`,
    noPassword: "No password yet? Open the link that your teacher gave you.",
    forgotten: "Forgot your password, or lost your link? Ask your teacher for a new link.",
    linkOf: (name: string, id: string): string =>
      `This is the personal link of ${name} (${id}). Go on only if that is you.`,
    replaces: (name: string): string => `This signs ${name} out.`,
    continueAs: (name: string): string => `Continue as ${name}`,
    join: (course: string): string => `Join ${course}`,
    joinButton: "Join",
    joinedBefore: "Do you have an account already?",
    joinAs: (name: string): string => `Join as ${name}`,
    notYou: "If that is not you, sign out and open this link again.",
  },
  school: {
    signIn: "Sign in with your school account",
    signInHelp: "You type your password on your school's own page, and then come back here.",
    otherWay: "No school account?",
    stillSignedIn:
      "Your school account may still be open in this browser. On a shared computer, sign out of that too.",
    youUsed: "You used this account:",
    again: "Sign in again",
    back: "Other ways to sign in",
    noPassword: "You sign in with your school account, so you need no password here.",
    classListHelp:
      "A CSV file with headings, such as id, name and email. Everyone on it can sign in with their school account.",
    joinHelp: "People with a school account do not need it.",
    share: "There are no links to hand out. Everyone signs in with their school account at this address:",
    linkIsSpare:
      "Someone whose school account has this id or e-mail address can also sign in without a link.",
    withoutEmail:
      "These cannot use their school account yet, since the site finds people by their e-mail address. Add the list again with an email column:",
    tied: "uses a school account",
    access: "Another school account",
    accessHelp:
      "A new link signs them out, ends their tokens and releases their school account. The next school account with their id or e-mail address takes its place. Their work stays.",
    refusals: {
      notListed: {
        title: "You are not on the class list",
        advice:
          "If that is not your school account, sign in again with the right one. If it is, send its name to your teacher, and ask to be added to the class list.",
      },
      unconfirmed: {
        title: "Your school did not confirm who you are",
        advice:
          "The site needs a verified e-mail address or an id from your school, and did not get it. Check that you used your school account. If you did, show this page to your teacher.",
      },
      taken: {
        title: "Another account has your place",
        advice:
          "Your name is on the class list, but a different school account signed in under it before. If your school gave you a new account, ask your teacher for a new link, and then sign in again.",
      },
      listedTwice: {
        title: "You are on the class list twice",
        advice:
          "More than one person on the list has this id or e-mail address. Ask your teacher to correct that, and then sign in again.",
      },
      cancelled: {
        title: "You are not signed in",
        advice:
          "Signing in was cancelled, or your school did not allow it. If you did not cancel it yourself, tell your teacher.",
      },
      expired: {
        title: "This sign-in has expired",
        advice:
          "It was used already, took too long, or began in another tab or browser. Sign in again. Your browser must allow cookies for this site.",
      },
      unavailable: {
        title: "Your school's sign-in does not work right now",
        advice:
          "Try again in a few minutes. If it keeps happening, tell your teacher, who can give you a personal link for now.",
      },
    },
  },
  account: {
    title: "Account",
    youAre: (name: string): string => `You are ${name}. Your user name is`,
    currentPassword: "Current password",
    chooseHelp:
      "Once you have a password, your personal link and your tokens stop working. That is safer on a shared computer.",
    changeHelp: "A new password signs you out everywhere else, and ends your tokens.",
    savePassword: "Save the password",
    terminal: "Submitting from a terminal",
    tokenHelp: "The command “judge submit” needs a token. You do not need one to work in the browser.",
    makeToken: "Make a token",
    tokenShown: "Your token is shown only now. Keep it to yourself, since it works like a password.",
  },
};

const nl: typeof en = {
  signIn: {
    signIn: "Aanmelden",
    id: "Gebruikersnaam of nummer",
    idHelp: "Gebruik wat je school voor jou gebruikt, zodat je punten bij jou terechtkomen.",
    name: "Volledige naam",
    password: "Wachtwoord",
    newPassword: "Nieuw wachtwoord",
    passwordHelp: (least) => `Minstens ${least} tekens.`,
    noPassword: "Nog geen wachtwoord? Open de link die je van je lesgever kreeg.",
    forgotten: "Wachtwoord vergeten of link kwijt? Vraag je lesgever een nieuwe link.",
    linkOf: (name, id) =>
      `Dit is de persoonlijke link van ${name} (${id}). Ga alleen verder als jij dat bent.`,
    replaces: (name) => `Hiermee wordt ${name} afgemeld.`,
    continueAs: (name) => `Verdergaan als ${name}`,
    join: (course) => `Inschrijven voor ${course}`,
    joinButton: "Inschrijven",
    joinedBefore: "Heb je al een account?",
    joinAs: (name) => `Deelnemen als ${name}`,
    notYou: "Ben je dat niet, meld je dan af en open deze link opnieuw.",
  },
  school: {
    signIn: "Aanmelden met je schoolaccount",
    signInHelp: "Je typt je wachtwoord op de pagina van je school en komt daarna hier terug.",
    otherWay: "Geen schoolaccount?",
    stillSignedIn:
      "Je schoolaccount kan in deze browser nog openstaan. Meld je op een gedeelde computer ook daar af.",
    youUsed: "Je gebruikte dit account:",
    again: "Opnieuw aanmelden",
    back: "Andere manieren om je aan te melden",
    noPassword: "Je meldt je aan met je schoolaccount, dus hier heb je geen wachtwoord nodig.",
    classListHelp:
      "Een CSV-bestand met koppen, zoals id, naam en e-mail. Wie erop staat, kan zich aanmelden met het schoolaccount.",
    joinHelp: "Wie een schoolaccount heeft, heeft die niet nodig.",
    share: "Je hoeft geen links uit te delen. Iedereen meldt zich met het schoolaccount aan op dit adres:",
    linkIsSpare:
      "Wie een schoolaccount met deze id of dit e-mailadres heeft, kan zich ook zonder link aanmelden.",
    withoutEmail:
      "Zij kunnen hun schoolaccount nog niet gebruiken, want de site zoekt op e-mailadres. Voeg de lijst opnieuw toe met een kolom e-mail:",
    tied: "gebruikt een schoolaccount",
    access: "Een ander schoolaccount",
    accessHelp:
      "Een nieuwe link meldt hen af, maakt hun tokens ongeldig en ontkoppelt hun schoolaccount. Het volgende schoolaccount met hun id of e-mailadres komt in de plaats. Hun werk blijft.",
    refusals: {
      notListed: {
        title: "Je staat niet op de klaslijst",
        advice:
          "Is dat niet je schoolaccount, meld je dan opnieuw aan met het juiste. Is het dat wel, stuur de naam ervan dan naar je lesgever en vraag om op de klaslijst te komen.",
      },
      unconfirmed: {
        title: "Je school heeft niet bevestigd wie je bent",
        advice:
          "De site heeft van je school een bevestigd e-mailadres of een id nodig, en kreeg die niet. Kijk na of je je schoolaccount gebruikte. Zo ja, toon deze pagina dan aan je lesgever.",
      },
      taken: {
        title: "Een ander account heeft jouw plaats",
        advice:
          "Je naam staat op de klaslijst, maar een ander schoolaccount heeft zich er eerder mee aangemeld. Kreeg je van je school een nieuw account, vraag je lesgever dan een nieuwe link en meld je daarna opnieuw aan.",
      },
      listedTwice: {
        title: "Je staat twee keer op de klaslijst",
        advice:
          "Meer dan één persoon op de lijst heeft deze id of dit e-mailadres. Vraag je lesgever om dat te verbeteren en meld je daarna opnieuw aan.",
      },
      cancelled: {
        title: "Je bent niet aangemeld",
        advice:
          "Het aanmelden is geannuleerd, of je school stond het niet toe. Heb je het niet zelf geannuleerd, zeg het dan aan je lesgever.",
      },
      expired: {
        title: "Deze aanmelding is verlopen",
        advice:
          "Ze is al gebruikt, duurde te lang, of begon in een ander tabblad of een andere browser. Meld je opnieuw aan. Je browser moet cookies van deze site toestaan.",
      },
      unavailable: {
        title: "Aanmelden via je school lukt nu niet",
        advice:
          "Probeer het over enkele minuten opnieuw. Blijft het gebeuren, zeg het dan aan je lesgever, die je voorlopig een persoonlijke link kan geven.",
      },
    },
  },
  account: {
    title: "Account",
    youAre: (name) => `Je bent ${name}. Je gebruikersnaam is`,
    currentPassword: "Huidig wachtwoord",
    chooseHelp:
      "Zodra je een wachtwoord hebt, werken je persoonlijke link en je tokens niet meer. Dat is veiliger op een gedeelde computer.",
    changeHelp: "Met een nieuw wachtwoord word je overal elders afgemeld en vervallen je tokens.",
    savePassword: "Wachtwoord opslaan",
    terminal: "Indienen vanuit een terminal",
    tokenHelp: "Het commando “judge submit” heeft een token nodig. In de browser heb je er geen nodig.",
    makeToken: "Een token maken",
    tokenShown: "Je token wordt alleen nu getoond. Houd het voor jezelf, want het werkt als een wachtwoord.",
  },
};

export const SIGN_IN_WORDS = { en, nl };
