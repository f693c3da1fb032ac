import { percentage } from "../percentage.ts";
import { type Content, Markup, markup } from "./markup.ts";

const STYLE = `
:root{color-scheme:light dark;--page:#fbfbfa;--card:#fff;--ink:#1c2024;--soft:#59616a;--line:#d7dbdf;--well:#f2f4f6;
--good:#146c36;--good-wash:#d9f3e1;--bad:#b3261e;--bad-wash:#fde1de;--warn:#7a5200;--warn-wash:#fdf0cf;--accent:#1b57b5;--accent-wash:#e6eefb}
@media (prefers-color-scheme:dark){:root{--page:#14171a;--card:#1c2024;--ink:#e8eaed;--soft:#a4acb5;--line:#3a4149;--well:#262b31;
--good:#7bd99a;--good-wash:#173a25;--bad:#ff9c93;--bad-wash:#4a1f1c;--warn:#f0c869;--warn-wash:#3d3113;--accent:#93bbff;--accent-wash:#1b2c47}}
*{box-sizing:border-box}
body{margin:0;background:var(--page);color:var(--ink);font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
main{max-width:62rem;margin:0 auto;padding:1.5rem 1rem 3rem}
h1{margin:0;font-size:1.7rem;line-height:1.25}h2{margin:2rem 0 .6rem;font-size:1.2rem}h3{margin:0;font-size:1rem}
p{margin:.4rem 0}a{color:var(--accent)}ul{margin:.3rem 0;padding-left:1.3rem}
pre,code{font:.9rem/1.45 ui-monospace,SFMono-Regular,Menlo,Consolas,monospace;white-space:pre-wrap;tab-size:2}
pre{margin:0;padding:.5rem .7rem;background:var(--well);border-radius:6px}
h3 code{font-weight:700}
summary{cursor:pointer;padding:.4rem 0}
:focus-visible,.tabs>input:focus-visible+label{outline:3px solid var(--accent);outline-offset:2px}
.good{color:var(--good)}.bad{color:var(--bad)}.soft{color:var(--soft)}
.label{margin:.6rem 0 .15rem;font-size:.82rem;color:var(--soft)}.label::first-letter{text-transform:uppercase}
.score{font-size:1.15rem;font-weight:600}
.bar{display:block;height:.55rem;min-width:4rem;border-radius:1rem;background:var(--line);overflow:hidden}
.bar>span{display:block;height:100%;background:var(--good)}
.card{margin:.8rem 0;padding:.9rem 1rem;background:var(--card);border:1px solid var(--line);border-radius:8px}
.note{margin:.6rem 0 0;padding:.45rem .7rem;border-left:4px solid var(--accent);background:var(--accent-wash);white-space:pre-wrap}
.note.error{border-color:var(--bad);background:var(--bad-wash)}.note.warning{border-color:var(--warn);background:var(--warn-wash)}
.sides{display:grid;grid-template-columns:1fr 1fr;gap:0 .8rem}.sides>div{display:flex;flex-direction:column;min-width:0}.sides pre{flex:1}
ins,del{font-weight:700;border-radius:2px;text-underline-offset:3px}
ins{background:var(--good-wash);text-decoration:underline}del{background:var(--bad-wash);text-decoration:underline wavy}
.tabs{display:flex;flex-wrap:wrap;gap:.4rem;margin-top:1.3rem;position:relative}
.tabs>input{position:absolute;opacity:0}
.tabs>label{padding:.55rem .9rem;border:1px solid var(--line);border-radius:8px;background:var(--card);cursor:pointer}
.tabs>input:checked+label{border-color:var(--ink);box-shadow:inset 0 -3px var(--ink);font-weight:600}
.tabs>section{display:none;order:1;width:100%}.tabs>input:checked+label+section{display:block}
.source{padding:.5rem 0}.source .note{margin:.2rem .6rem .4rem 3.4rem}
.row{display:flex;min-height:1.3rem}.row>span{flex:none;width:3.4rem;padding-right:.8rem;text-align:right;color:var(--soft);font:.8rem/1.65 ui-monospace,monospace;user-select:none}
.row.noted{background:var(--well)}.row.noted>span{font-weight:700;color:var(--ink)}
table{width:100%;border-collapse:collapse}th,td{padding:.35rem .5rem;border-bottom:1px solid var(--line);text-align:left}
.number{text-align:right;white-space:nowrap;width:1%}.meter{width:28%}.spread .meter{width:70%}.spread td{white-space:nowrap}
.names{display:flex;flex-wrap:wrap;gap:.2rem 1rem;padding:0;list-style:none}
@media (max-width:40rem){.sides{grid-template-columns:1fr}.card{padding:.7rem}.source .note{margin-left:.6rem}}
@media print{.tabs>section{display:block;order:0}}
`;

export function bar(part: number, whole: number): Markup {
  return markup`<span class="bar" aria-hidden="true"><span style="width:${percentage(part, whole)}%"></span></span>`;
}

/** One file that needs nothing else. It has no script, and its policy forbids any. */
export function page(language: string, title: string, body: Content): string {
  const document = markup`
    <html lang="${language}">
      <head>
        <meta charset="utf-8">
        <meta name="viewport" content="width=device-width, initial-scale=1">
        <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
        <title>${title}</title>
        <style>${new Markup(STYLE)}</style>
      </head>
      <body><main>${body}</main></body>
    </html>`;
  return `<!doctype html>\n${document.text}\n`;
}
