import { SCORESHEET_STYLE } from "../../gradebook/scoresheet.ts";
import { STYLE } from "../../report/html/style.ts";
import { SIMILARITY_STYLE } from "../../similarity/style.ts";
import { STATEMENT_STYLE } from "../../statement/style.ts";
import { STEPPER_STYLE } from "./stepper-style.ts";

const FRAME = `
[hidden]{display:none!important}
main:focus{outline:0}main.wide{max-width:110rem;padding-inline:1.5rem}
.unseen,.skip:not(:focus){position:absolute;width:1px;height:1px;margin:0;overflow:hidden;clip-path:inset(50%)}
.top{display:flex;flex-wrap:wrap;align-items:center;gap:0 1.2rem;padding:0 1.5rem;background:var(--card);border-bottom:1px solid var(--line)}
.top a{padding:.7rem 0;color:var(--soft);text-decoration:none}.top a:hover{color:var(--ink)}
.top .brand{margin-right:auto;color:var(--ink);font-weight:700}.top:has(nav) .brand{margin-right:.5rem}
.top nav,.top .who{display:flex;flex-wrap:wrap;align-items:center;gap:0 1.2rem}.top nav{margin-right:auto}
.top [aria-current]{color:var(--ink);box-shadow:inset 0 -3px var(--accent)}.top .buttons{margin:0}.top .plain{color:var(--soft)}
.heading{display:flex;flex-wrap:wrap;align-items:center;justify-content:space-between;gap:.5rem 1rem;margin-bottom:.8rem}
.heading h2{margin:0}.boxes+.heading{margin-top:2rem}h1 a,.eyebrow a{color:inherit;text-decoration:none}h1 a:hover,.eyebrow a:hover{text-decoration:underline}
.narrow{max-width:30rem;margin:1.5rem auto}
.done{margin:0 0 1rem;border-color:var(--good);background:var(--good-wash)}
.preview{display:flex;flex-wrap:wrap;align-items:center;justify-content:space-between;gap:.4rem 1rem;margin:0 0 1rem}.preview .buttons{margin:0}
.empty{padding-block:1.6rem;border-style:dashed;background:none;color:var(--soft);text-align:center}
.facts{display:flex;flex-wrap:wrap;gap:0 1.2rem;color:var(--soft)}
.tag.good{border-color:var(--good);color:var(--good)}.tag.bad{border-color:var(--bad);color:var(--bad)}
.tag.accent{border-color:var(--accent);background:var(--accent-wash);color:var(--accent)}
.next{display:flex;flex-wrap:wrap;align-items:center;justify-content:space-between;gap:.6rem 1rem}
.next>:first-child{flex:1 1 16rem}.next p,.next .buttons{margin:0}.next .name{font-size:1.2rem;font-weight:700}
[data-stale]::before{content:attr(data-stale);display:block;padding:.45rem .7rem;background:var(--warn-wash)}
.notices{margin:0 0 1rem;white-space:normal}.notices a+a{margin-left:.8rem}.notices ul{margin:0;padding-left:1.1rem}.notices ul:has(>:only-child){padding:0;list-style:none}
h1+.inline{margin:.5rem 0 .8rem}[role=search] select{max-width:12rem}[role=search] input{max-width:9rem}.inline .field>:is(select,[type=search]){height:2.45rem}.filter{float:right}.left h3{margin:0}.left p{margin:.2rem 0 0}
.choices{display:flex;flex-wrap:wrap;align-items:end;gap:.5rem;margin-top:.5rem}.choices .buttons{margin:0}.choices>:first-child{margin-right:auto}.choices select{max-width:min(20rem,70vw)}
.columns{display:grid;grid-template-columns:repeat(auto-fill,minmax(10rem,1fr));gap:0 .8rem}.columns .field{margin-bottom:0}
.handed-in .source{margin:.4rem -.6rem 0}.list.history td{white-space:pre-line;overflow-wrap:anywhere}.review h2{margin-top:1.2rem}.review .attempt h2{margin-top:0}
.problem{border-color:var(--bad)}.next+.heading{margin-top:1.6rem}
.problem .check{display:flex;align-items:baseline;gap:.5rem}.problem .check input{flex:none}
.boxes{display:grid;grid-template-columns:repeat(auto-fit,minmax(min(17rem,100%),1fr));gap:.8rem;margin:1rem 0}
.boxes>.card{display:flex;flex-direction:column;margin:0}.boxes h2{font-size:1.05rem;margin-bottom:.1rem}
.boxes form+form{flex:none!important}.boxes form{display:flex;flex:1;flex-direction:column}.boxes .buttons{margin-top:auto;padding-top:.6rem}
.list{padding-block:.3rem}.list tbody tr:last-child>*{border:0}.list small{display:block;color:var(--soft)}.list thead th{overflow-wrap:normal}
.counts tr>:not(:first-child),.attempts tr>:last-child{text-align:right;font-variant-numeric:tabular-nums}.counts td,.attempts td:last-child{white-space:nowrap}
.attempts td{overflow-wrap:normal}.list tr:has([aria-current]){background:var(--accent-wash)}.list th:first-child{min-width:7rem}
.pages{display:flex;flex-wrap:wrap;gap:.3rem}.pages a{min-width:2.3rem;padding:.35rem;border:1px solid var(--line);border-radius:8px;text-align:center;text-decoration:none}
.pages [aria-current]{background:var(--ink);color:var(--card)}
.secret{display:flex;align-items:center;gap:.6rem}.secret code{flex:1;padding:.35rem .6rem;border-radius:6px;background:var(--well);user-select:all}
.scoresheet{max-height:calc(100vh - 14rem);min-height:8rem}
`;

const CONTROLS = `
:root{--edge:#7d868f}
button,.button,input,select,textarea,::file-selector-button{font:inherit;color:var(--ink);background:var(--card);border:1px solid var(--edge);border-radius:8px}
button,.button,::file-selector-button{display:inline-block;padding:.4rem .9rem;font-weight:600;text-decoration:none;cursor:pointer;overflow-wrap:normal}
:is(button,.button):hover{background:var(--well)}
.primary,:is(button,.button).primary:hover{border-color:var(--accent);background:var(--accent);color:var(--card)}.primary:hover{filter:brightness(1.12)}
.danger{border-color:var(--bad);color:var(--bad)}
.plain:is(button),button.plain:hover{padding:.4rem 0;border:0;background:none;color:var(--accent);font-weight:400}button.plain:hover{text-decoration:underline}
[aria-disabled=true]{cursor:progress;opacity:.75}
:is(input,select,textarea):focus-visible{outline-width:2px;outline-offset:0}
input,select,textarea{max-width:100%;padding:.4rem .6rem}input[type=file]{padding:0;border:0;border-radius:0}::file-selector-button{margin-right:.6rem}
.field{display:block;margin:.6rem 0}.field>span{display:block;font-size:.9rem;font-weight:600}.field>:is(input,select,textarea){display:block;width:100%}
.field small{color:var(--soft)}textarea{resize:vertical}.card>form>.field{max-width:34rem}
.check{display:block;margin:.4rem 0}.buttons{display:flex;flex-wrap:wrap;gap:.5rem;margin-top:.8rem}.heading .buttons{margin:0}
.inline{display:flex;flex-wrap:wrap;align-items:end;gap:.5rem}.inline .field{margin:0}.inline:has(small):not(:has(button)){align-items:start}
details.card{padding-block:.45rem}details.card>summary{font-weight:600}details.card[open]{padding-bottom:1rem}
`;

const COURSE = `
.series{padding-bottom:.3rem}.series header{display:flex;justify-content:space-between;align-items:baseline;gap:1rem}.series h2{margin:0}.series header span{flex:none}
.series .facts{margin:.1rem 0 0}.series .bar{height:.3rem;margin:.7rem 0 .3rem}.series ol{margin:0;padding:0;list-style:none}
.series li{display:flex;align-items:center;gap:.8rem;padding:.55rem 0}.series li+li{border-top:1px solid var(--line)}
.what{flex:1}.what a{font-weight:600;text-decoration:none}.what a:hover{text-decoration:underline}.what .tag{white-space:normal}
.points{white-space:nowrap;font-variant-numeric:tabular-nums}
.sign{flex:none;width:1.5rem;height:1.5rem;border:2px solid var(--edge);border-radius:50%;font-size:.85rem;font-weight:700;line-height:1.25rem;text-align:center}
.sign.solved{border-color:var(--good);background:var(--good);color:var(--card)}.sign.handedIn{border-color:var(--accent);color:var(--accent)}.sign.solvedLate{color:var(--soft)}.sign.tried{border-color:var(--warn);background:var(--warn-wash);color:var(--warn)}
`;

const WORK = `
.split{display:grid;grid-template-columns:minmax(0,5fr) minmax(0,6fr);gap:0 2rem;align-items:start}
.split.review{grid-template-columns:minmax(0,2fr) minmax(0,3fr);max-width:86rem;margin:0 auto}
.jump:not(:focus-within){position:absolute;clip-path:inset(50%)}
.desk{background:var(--card);border:1px solid var(--line);border-radius:10px}
.tools{display:flex;flex-wrap:wrap;align-items:center;gap:.4rem .7rem;padding:.5rem .7rem}.tools select{padding:.15rem .4rem;font-size:.9rem}
.tools:first-child{padding-block:.2rem;font-size:.9rem}#saved{flex:1 1 5rem;overflow-wrap:normal}#attempts-left{flex:1;white-space:nowrap}#keys{flex:1 1 100%}
#editor{height:clamp(14rem,44vh,40rem);min-height:8rem;border-block:1px solid var(--line);resize:vertical;overflow:hidden}
.file-bar{display:flex;align-items:start;border-top:1px solid var(--line);background:var(--well);font-size:.88rem}#file-tabs{flex:1;display:flex;flex-wrap:wrap;min-width:0;max-height:6rem;overflow:auto}
#file-tabs button{padding:.25rem .7rem;border:0;border-radius:0;background:none;color:var(--soft);font:inherit;outline-offset:-2px}#file-tabs [aria-selected=true]{background:var(--card);color:var(--ink);box-shadow:inset 0 2px var(--accent)}#file-tabs .faulty::after{content:" ●"/"";color:var(--bad)}
#file-menu{position:relative}#file-menu summary{padding:.25rem .7rem;color:var(--accent);white-space:nowrap}#file-menu div{position:absolute;right:.3rem;z-index:5;display:grid;padding:.3rem .7rem;border:1px solid var(--edge);border-radius:8px;background:var(--card)}#file-menu button{padding-block:.3rem;text-align:left;white-space:nowrap}
#file-name{font-size:.9rem}#file-name :is(input,button){width:auto;padding-block:.15rem}
#preview .tools{justify-content:end;padding-inline:0}#preview-note{flex:1 1 100%;order:1}#preview-note:empty{position:absolute}#frames{display:grid;height:min(26rem,60vh);min-height:8rem;border:1px solid var(--edge);border-radius:6px;background:#fff;overflow:hidden;resize:vertical}
#frames iframe{grid-area:1/1;width:100%;height:100%;border:0;color-scheme:light}#frames iframe+iframe{visibility:hidden}#frames:focus-within{outline:2px solid var(--accent)}
#console{max-height:10rem;overflow:auto;font:.85rem/1.5 ui-monospace,SFMono-Regular,Menlo,Consolas,monospace;white-space:pre-wrap}#console:empty{display:none}#console p{margin:0;padding:.1rem .4rem;border-bottom:1px solid var(--line)}#console .error{color:var(--bad)}
#replaced{margin:0;padding:0 .7rem;border-top:1px solid var(--line);background:var(--accent-wash);font-size:.9rem}#replaced button{padding-block:.25rem}#divider{display:none}
.desk :is(#error>p,#progress:not(:empty):not(.unseen)){margin:0 .7rem .5rem}
.examples button{display:block;width:100%;margin:.25rem 0;padding:.2rem .6rem;overflow:hidden;border-color:var(--line);font-weight:400;text-align:left;text-overflow:ellipsis;white-space:nowrap}.examples code{padding:0;background:none}
#trial [name=call]{field-sizing:content;min-height:2.45rem;max-height:12rem}#history td pre{max-height:14rem;overflow:auto;white-space:pre-wrap}
#editor:focus-within{outline:2px solid var(--accent)}#problem{display:block;width:100%;min-height:1.9rem;padding:.2rem .7rem;border:0;border-bottom:1px solid var(--line);border-radius:0;font-size:.88rem;font-weight:400;text-align:left}#problem:disabled{color:var(--soft);background:none;cursor:auto}#problem .error{color:var(--bad)}#problem .warning{color:var(--warn)}

#progress:not(:empty):not(.unseen),.busy{margin-top:.8rem;color:var(--soft)}
#progress:not(:empty):not(.unseen)::before,.busy::before{content:"";display:inline-block;width:.9em;height:.9em;margin-right:.5em;border:2px solid var(--line);border-top-color:var(--accent);border-radius:50%;vertical-align:-.1em}
@media (prefers-reduced-motion:no-preference){#progress::before,.busy::before{animation:turn .8s linear infinite}#feedback>.fresh{animation:appear .25s}}
@keyframes turn{to{rotate:1turn}}@keyframes appear{from{translate:0 .5rem}}
.switch{display:flex;flex-wrap:wrap;gap:0 1.3rem;margin-top:.7rem;border-bottom:1px solid var(--line)}
.switch button,.switch button:hover{padding:.5rem 0;border:0;border-radius:0;background:none;color:var(--soft)}.switch [aria-selected=true],.switch button:hover{color:var(--ink)}
.switch [aria-selected=true]{box-shadow:inset 0 -3px var(--accent)}
.attempt{margin:.6rem 0 0;min-height:2.4rem}.attempt p{margin:0 auto 0 0}.attempt :is(button,.button){padding-block:.25rem;font-size:.9rem}
#history h3{margin-top:1.5rem}#history button{padding-block:.15rem}#history td:last-child,#history th:last-child{text-align:right}
#trial .inline .field{flex:1}#trial>small{display:block;color:var(--soft)}#trial summary{color:var(--accent);font-size:.9rem}#trial details .field{margin:0}#trial :is(input,textarea){font:.9rem/1.5 ui-monospace,SFMono-Regular,Menlo,Consolas,monospace}
.remark p{margin:0}.remark .by{color:var(--soft);font-size:.85rem;white-space:normal}.remark b{color:var(--ink)}.remark .plain:is(button),.remark button.plain:hover{margin-left:.6rem;padding:.1rem 0}.remark{scroll-margin-top:30vh}
.card-comment{margin-top:.4rem}.card-comment>summary{width:fit-content;color:var(--accent)}.card-comment .field{margin-top:.2rem}.group{scroll-margin-top:1rem}
.review .row{cursor:pointer}.review .row:hover{background:var(--well)}.review .row:hover>span{color:var(--accent);font-weight:700}
.source #new-comment{margin:.3rem .6rem .5rem 3.4rem}#new-comment .field{max-width:none}#new-comment [type=number]{width:7rem}
@media (min-width:60.01rem){
.split>article{position:sticky;top:1rem;max-height:calc(100vh - 5.5rem);padding:3px .8rem 0 3px;overflow:auto}
.split.coding{grid-template-columns:var(--left,45%) 1.6rem minmax(0,1fr);grid-template-rows:auto 1fr;gap:0}main:has(>.coding){padding-block:.8rem}
.coding>#workbench{display:contents}.split.coding>article,#sitting+main .split.coding>article{position:static;max-height:none;padding:0}.coding #results{grid-area:2/1;min-height:calc(100vh - 1.6rem)}
.coding :is(.desk,#divider){grid-row:1/3;position:sticky;top:.8rem;height:max(22rem,100vh - 4.7rem)}#sitting+main .coding :is(.desk,#divider){top:3.5rem;height:max(22rem,100vh - 7.4rem)}
.coding #divider{display:block;grid-column:2;cursor:col-resize;touch-action:none;background:linear-gradient(var(--edge) 0 0) center/4px 3rem no-repeat}#divider:hover{background-size:4px 100%!important}
.coding .desk{grid-column:3}.coding :is(.desk,.code){display:flex;flex-direction:column}.coding :is(.code,#editor){flex:1;height:auto;min-height:0;resize:none}

}
@media (max-width:60rem){
.split,.split.review{display:block}main.wide{padding-inline:1rem}.top{padding-inline:1rem}#workbench{margin-top:1.5rem;scroll-margin-top:.5rem}
.jump:not(:focus-within){position:static;clip-path:none}
}
@media (max-width:44rem){
.top,.top nav,.top .who{gap:0 .7rem;font-size:.88rem}.list{font-size:.92rem}.top a{padding-block:.5rem}
.top:has(nav) .brand{flex:1 0 calc(100% - 7rem);margin:0}.top>form{flex:0 0 6rem}.top>form .buttons{justify-content:end}.top nav{display:contents}.top nav a,.top .who{order:1}.top .who{margin-left:auto}
.list{overflow-x:auto}.list th:first-child{min-width:5rem}.list .button{padding-inline:.5rem}.filter{float:none;margin-bottom:.8rem}#sitting{padding-inline:1rem}
.source #new-comment{margin-left:.6rem}.secret{flex-wrap:wrap}.secret code{flex-basis:9rem}.tag{white-space:normal;display:inline-block}
}
@media (hover:none){#keys{display:none}}
`;

const MARKING = `
#sitting{position:sticky;top:0;z-index:5;display:flex;flex-wrap:wrap;align-items:center;justify-content:space-between;gap:.2rem 1rem;padding:.3rem 1.5rem;background:var(--accent-wash);border-bottom:1px solid var(--line)}
#sitting.soon{background:var(--warn-wash)}html:has(#sitting){scroll-padding-top:3.5rem}#sitting p,#sitting .buttons{margin:0}#sitting b{margin-right:.8rem}#sitting button{padding-block:.15rem}#clock{font-weight:700;font-variant-numeric:tabular-nums}
.exam h2,.questions h2{margin:0;font-size:1.15rem}.exam .field{max-width:16rem}
#answers .question{padding:.7rem .8rem;border-bottom:1px solid var(--line)}#answers .question .eyebrow{margin:0}#answers .question>:is(input,textarea){display:block;width:100%}#answers .question small{color:var(--soft)}
#answers .question .statement>:first-child,.item>:first-child{margin-top:0}.item>:last-child{margin-bottom:0}.item{font-weight:400}.value{font-family:ui-monospace,SFMono-Regular,Menlo,Consolas,monospace}
.rubric-item{display:grid;grid-template-columns:minmax(0,1fr) auto;gap:.2rem .8rem;align-items:center;padding:.35rem 0;border-bottom:1px solid var(--line)}.rubric-item label{white-space:nowrap}.rubric-item input{width:4rem;text-align:right}
.rubric-item>:is(blockquote,p){grid-column:1/-1;margin:0}.rubric-item blockquote{padding:.3rem .6rem;border-radius:6px;background:var(--well);white-space:pre-wrap}
.reuse button{display:block;width:100%;margin-top:.25rem;padding:.2rem .6rem;overflow:hidden;border-color:var(--line);font-size:.9rem;font-weight:400;text-align:left;text-overflow:ellipsis;white-space:nowrap}
.file-links{display:flex;flex-wrap:wrap;gap:0 .8rem}.source #new-comment small{display:none}.source #new-comment{padding-block:.2rem .7rem}.handed-in>summary{overflow-wrap:anywhere}.handed-in img{max-width:100%}.steps{display:flex;flex-wrap:wrap;align-items:center;gap:.3rem 1rem;margin:.3rem 0}.list .choices{gap:0 1rem;margin:0}.list .bar{height:.3rem;margin:.2rem 0 0}.heading .choices{margin:0}#marking-list>.heading{margin-top:1.4rem}
@media (min-width:60.01rem){#sitting+main .split>article{top:3.5rem;max-height:calc(100vh - 8rem)}.review>:first-child{position:sticky;top:0;max-height:100vh;padding:3px .6rem 1rem 3px;overflow:auto}}
`;

const SYNTAX = `
:root{--keyword:#8a2a9c;--text:#14692f;--figure:#a3410b;--type:#0b6477;--chosen:#cfe0fa}
@media (prefers-color-scheme:dark){:root{--keyword:#e0a6f2;--text:#8fdba6;--figure:#f5b27a;--type:#72d4e4;--chosen:#2b4671}}
.tok-keyword{color:var(--keyword)}.tok-string,.tok-string2{color:var(--text)}.tok-number,.tok-bool,.tok-atom{color:var(--figure)}
.tok-typeName,.tok-className{color:var(--type)}.tok-variableName.tok-definition{color:var(--accent)}.tok-comment{color:var(--soft);font-style:italic}
`;

export const SITE_STYLE: string = [
  STYLE,
  STATEMENT_STYLE,
  SCORESHEET_STYLE,
  SIMILARITY_STYLE,
  FRAME,
  CONTROLS,
  COURSE,
  WORK,
  MARKING,
  SYNTAX,
  STEPPER_STYLE,
].join("");
