// What students read about their page or their server.

type Step = (target: string, value: string) => string;

const enSteps = {
  click: (target) => `Click ${target}`,
  dblClick: (target) => `Double-click ${target}`,
  hover: (target) => `Point at ${target}`,
  clear: (target) => `Empty ${target}`,
  type: (target, value) => `Type ${value} in ${target}`,
  selectOptions: (target, value) => `Choose ${value} in ${target}`,
} satisfies Record<string, Step>;

const en = {
  page: "The page",
  request: "Sent",
  response: "Response",
  step: enSteps as Record<keyof typeof enSteps, Step>,
  roles: {
    button: "the button",
    link: "the link",
    textbox: "the field",
    spinbutton: "the field",
    checkbox: "the box",
    radio: "the option",
    combobox: "the list",
  },
  noElement: (sought: string): string => `The page has no ${sought}.`,
  manyElements: (sought: string): string => `The page has more than one ${sought}.`,
  sought: (sort: string, name: string): string => (name ? `${sort} "${name}"` : sort),
  sorts: {
    label: "field with the label",
    text: "element with the text",
    placeholder: "field with the placeholder",
    alt: "image with the alt text",
  },
  present: (names: string): string => `It does have: ${names}.`,
  noServer: "Your code starts no server, and exports no app. Call listen, or export the app.",
  noResponse: (request: string): string =>
    `${request} sent no response. Each branch of its handler must end with one, such as response.json(…) or response.end().`,
  nullElement: (selectors: string): string =>
    `A search that finds nothing gives null, and your code found nothing for ${selectors}. Check whether this null comes from there.`,
  tooEarly: (selector: string): string => `${selector} (that part of the page was not there yet)`,
  nullInCase:
    "This case got null where it needs a value. If it looks for an element, the page does not have that.",
  errorInPage: "This error came from a script or a listener of the page. A browser shows it in its console.",
};

const nl: typeof en = {
  page: "De pagina",
  request: "Verstuurd",
  response: "Antwoord",
  step: {
    click: (target) => `Klik op ${target}`,
    dblClick: (target) => `Dubbelklik op ${target}`,
    hover: (target) => `Wijs ${target} aan`,
    clear: (target) => `Maak ${target} leeg`,
    type: (target, value) => `Typ ${value} in ${target}`,
    selectOptions: (target, value) => `Kies ${value} in ${target}`,
  },
  roles: {
    button: "de knop",
    link: "de link",
    textbox: "het veld",
    spinbutton: "het veld",
    checkbox: "het vakje",
    radio: "de optie",
    combobox: "de lijst",
  },
  noElement: (sought) => `De pagina heeft geen ${sought}.`,
  manyElements: (sought) => `De pagina heeft meer dan één ${sought}.`,
  sought: en.sought,
  sorts: {
    label: "veld met het label",
    text: "element met de tekst",
    placeholder: "veld met de placeholder",
    alt: "afbeelding met de alt-tekst",
  },
  present: (names) => `Ze heeft wel: ${names}.`,
  noServer: "Je code start geen server, en exporteert geen app. Roep listen op, of exporteer de app.",
  noResponse: (request) =>
    `${request} stuurde geen antwoord. Elke tak van de handler moet eindigen met een antwoord, zoals response.json(…) of response.end().`,
  nullElement: (selectors) =>
    `Een zoekopdracht die niets vindt geeft null, en je code vond niets voor ${selectors}. Kijk na of deze null daarvandaan komt.`,
  tooEarly: (selector) => `${selector} (dat deel van de pagina was er nog niet)`,
  nullInCase:
    "Deze test kreeg null waar hij een waarde nodig heeft. Als hij een element zoekt, heeft de pagina dat niet.",
  errorInPage:
    "Deze fout kwam uit een script of een listener van de pagina. Een browser toont ze in zijn console.",
};

export const WEB_MESSAGES = { en, nl };
