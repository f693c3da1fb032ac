import { type Content, Markup, markup } from "../../report/html/markup.ts";

interface FieldOptions {
  type?: string;
  value?: string | number;
  help?: Content;
  isOptional?: boolean;
  autocomplete?: string;
  minLength?: number;
  accept?: string;
}

function attribute(name: string, value: string | number | undefined): Content {
  return value !== undefined && markup` ${name}="${value}"`;
}

function labelled(label: string, control: Markup, help?: Content): Markup {
  return markup`<label class="field"><span>${label}</span>${control}${help && markup`<small>${help}</small>`}</label>`;
}

export function input(name: string, label: string, options: FieldOptions = {}): Markup {
  const { type = "text", value, help, isOptional, autocomplete = "off", minLength, accept } = options;
  const rest = [
    attribute("value", value),
    attribute("minlength", minLength),
    attribute("accept", accept),
    type !== "file" && attribute("autocomplete", autocomplete),
    !isOptional && markup` required`,
  ];
  return labelled(label, markup`<input name="${name}" type="${type}"${rest}>`, help);
}

export function sheetField(label: string): Markup {
  return input("sheet", label, { type: "file", accept: ".csv,.tsv,.txt,.xls" });
}

export function textArea(
  name: string,
  label: string,
  { value, help, isOptional }: FieldOptions = {},
): Markup {
  return labelled(
    label,
    markup`<textarea name="${name}" rows="3" autocomplete="off"${!isOptional && markup` required`}>${value}</textarea>`,
    help,
  );
}

export function select(
  name: string,
  label: string,
  options: [value: string, text: string][],
  chosen?: string,
): Markup {
  const items = options.map(
    ([value, text]) =>
      markup`<option value="${value}"${value === chosen && markup` selected`}>${text}</option>`,
  );
  return labelled(label, markup`<select name="${name}">${items}</select>`);
}

export function checkbox(name: string, label: string, isChecked = false): Markup {
  return markup`<label class="check"><input type="checkbox" name="${name}"${isChecked && markup` checked`}> ${label}</label>`;
}

export function hidden(name: string, value: string): Markup {
  return markup`<input type="hidden" name="${name}" value="${value}">`;
}

export function button(text: Content, className = ""): Markup {
  return markup`<button class="${className}">${text}</button>`;
}

/** A second button, which sends its own name and skips the form's checks. */
export function otherButton(name: string, text: string): Markup {
  return markup`<button name="${name}" value="yes" formnovalidate>${text}</button>`;
}

interface FormOptions {
  className?: string;
  hasFile?: boolean;
  /** Asked first, where the step cannot be undone. */
  question?: string;
}

/** The page's script sends it, so that a refusal leaves what was typed in place. */
export function form(
  action: string,
  fields: Content,
  buttons: Content,
  { className = "", hasFile, question }: FormOptions = {},
): Markup {
  const rest = [hasFile && markup` enctype="multipart/form-data"`, attribute("data-question", question)];
  return markup`<form method="post" action="${action}" class="${className}"${rest}>${fields}<div class="buttons">${buttons}</div></form>`;
}
