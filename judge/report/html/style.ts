const COLOURS = `
:root{color-scheme:light;--page:#f7f7f5;--card:#fff;--ink:#1c2024;--soft:#59616a;--line:#d7dbdf;--well:#f2f4f6;
--good:#146c36;--good-wash:#d9f3e1;--good-mark:#b4e9c5;--bad:#b3261e;--bad-wash:#fdeae8;--bad-mark:#fbc6c0;
--warn:#7a5200;--warn-wash:#fdf0cf;--accent:#1b57b5;--accent-wash:#e9f0fb}
@media screen and (prefers-color-scheme:dark){:root{color-scheme:dark;--page:#14171a;--card:#1c2024;--ink:#e8eaed;--soft:#a4acb5;--line:#3a4149;--well:#262b31;
--good:#7bd99a;--good-wash:#173a25;--good-mark:#1d5733;--bad:#ff9c93;--bad-wash:#3d201e;--bad-mark:#752a24;
--warn:#f0c869;--warn-wash:#3d3113;--accent:#93bbff;--accent-wash:#1b2c47}}
`;

/** Parts are styled by class, since a page may hold a report at any level of headings. */
const COMMON = `
*{box-sizing:border-box}
body{margin:0;background:var(--page);color:var(--ink);font:16px/1.5 system-ui,sans-serif;overflow-wrap:anywhere}
main{max-width:62rem;margin:0 auto;padding:1.75rem 1rem 3rem}
h1{margin:0;font-size:1.7rem;line-height:1.25}h2{margin:2rem 0 .6rem;font-size:1.2rem}h3{margin:0;font-size:1rem}
.title{margin:0;font-size:1.7rem;line-height:1.25}h2.title,h3.title{font-size:1.4rem}
.part{margin:2.2rem 0 .6rem;font-size:1.2rem}
.eyebrow{margin:0 0 .1rem;color:var(--soft);font-weight:600}
p{margin:.4rem 0}a{color:var(--accent);text-underline-offset:2px}ul{margin:.3rem 0;padding-left:1.3rem}
pre,code{font:.9rem/1.45 ui-monospace,SFMono-Regular,Menlo,Consolas,monospace;white-space:pre-wrap;tab-size:2}
pre{margin:0;padding:.5rem .7rem;background:var(--well);border-radius:6px}
summary{cursor:pointer;padding:.4rem 0}
:focus-visible,.tabs>input:focus-visible+label{outline:3px solid var(--accent);outline-offset:2px}
.good{color:var(--good)}.bad{color:var(--bad)}.soft{color:var(--soft)}
.label{margin:.6rem 0 .15rem;font-size:.82rem;color:var(--soft)}.label::first-letter{text-transform:uppercase}
.tag{padding:.05rem .5rem;border:1px solid var(--line);border-radius:1rem;color:var(--soft);font-size:.78rem;font-weight:400;white-space:nowrap}
.bar{display:block;width:100%;min-width:3rem;height:.55rem;border-radius:1rem;fill:var(--good)}.bar .track{fill:var(--line)}
.card{margin:.8rem 0;padding:.9rem 1rem;background:var(--card);border:1px solid var(--line);border-radius:10px}
.card.slim{padding-block:.45rem}.card>:first-child,.case>.kind{margin-top:0}.card>:last-child{margin-bottom:0}
.note{margin:.6rem 0 0;padding:.45rem .7rem;border-left:4px solid var(--accent);border-radius:0 6px 6px 0;background:var(--accent-wash);white-space:pre-wrap}
.note pre{padding:.2rem 0;background:none}.note.error{border-color:var(--bad);background:var(--bad-wash)}.note.warning{border-color:var(--warn);background:var(--warn-wash)}
code.span{padding:.05rem .25rem;border:1px solid var(--line);border-radius:4px;background:var(--well)}
.sides{display:grid;grid-template-columns:1fr 1fr;gap:0 .8rem}.sides>div{display:flex;flex-direction:column;min-width:0}.sides pre{flex:1}
ins,del{font-weight:700;border-radius:2px;text-underline-offset:3px}
ins{background:var(--good-mark);text-decoration:underline}del{background:var(--bad-mark);text-decoration:underline wavy}
table{width:100%;border-collapse:collapse}th,td{padding:.35rem .5rem;border-bottom:1px solid var(--line);text-align:left}
thead th{color:var(--soft);font-size:.82rem}tbody th{font-weight:400}
.number{width:1%;text-align:right;white-space:nowrap;font-variant-numeric:tabular-nums}.meter{width:22%}
.long{display:flex;flex-direction:column}.long>details{order:1;font-size:.85rem;color:var(--accent)}.long summary{padding:.2rem 0}.gap,.in-full{display:none}.cut{margin:.2rem 0 0;font-size:.85rem;color:var(--soft)}
@media screen{
.fold>details:not([open])+*,.long>details:not([open])+* .beyond{display:none}
.long>details:not([open])+* .gap{display:revert;color:var(--soft)}
.long>details[open]+* .in-full{display:revert}.long>details[open]+* .in-short{display:none}
}
`;

const FEEDBACK = `
.feedback+.feedback{margin-top:3rem}
.verdict>div{display:flex;flex-wrap:wrap;justify-content:space-between;align-items:baseline;gap:0 1rem;margin-bottom:.5rem}
.status{margin:0;font-size:1.3rem;font-weight:700}.score{margin:0;font-size:1.15rem;font-weight:600}
.verdict>p{margin-top:.6rem}
.cause{border-left:4px solid var(--bad)}.cause>.kind{color:var(--bad)}.cause>.place+p{margin-top:.6rem}
.question,.answer{white-space:pre-wrap;overflow-wrap:anywhere}.answer{margin:.2rem 0 0;padding:.45rem .7rem;border-radius:6px;background:var(--well)}
.comment{border-color:var(--accent)}.comment>p+p{white-space:pre-wrap}
.tabs{display:flex;flex-wrap:wrap;gap:.4rem;margin-top:1.3rem;position:relative}
.tabs>input{position:absolute;opacity:0}
.tabs>label{padding:.55rem .9rem;border:1px solid var(--line);border-radius:8px;background:var(--card);cursor:pointer}
.tabs>input:checked+label{border-color:var(--ink);box-shadow:inset 0 -3px var(--ink)}
.tabs>section{order:1;width:100%}.tabs>section>.card:first-of-type{margin-top:.4rem}
@media screen{
.tabs>input:not(:checked)+label+section{display:none}
.tabs .part{position:absolute;width:1px;height:1px;margin:0;overflow:hidden;clip-path:inset(50%)}
}
.kind{font-size:.9rem;font-weight:600}.kind .soft{font-weight:400}
.set-up{color:var(--soft)}.call{margin:.15rem 0 0;font-size:1rem}.call code{font-weight:700}
.card>.fold:not(:first-child){margin-top:.4rem}
.sequence{margin-top:.7rem;padding-top:.7rem;border-top:1px solid var(--line)}.case+.case{margin-top:.9rem}
.cases{margin:.2rem 0 0;padding:0;list-style:none}.cases>li{padding:.3rem 0;border-top:1px solid var(--line)}
.place{display:flex;flex-wrap:wrap;align-items:baseline;gap:0 .8rem;margin:.15rem 0 0;padding:.4rem .7rem;background:var(--well);border-radius:6px}
.file{margin:1rem 0 -.4rem;font-weight:600}
.source{padding:.5rem 0}.source .note{margin:.2rem .6rem .4rem 3.4rem}
.row{display:flex;min-height:1.3rem;scroll-margin-top:30vh}.row>span{flex:none;width:3.4rem;padding-right:.8rem;text-align:right;color:var(--soft);font:.8rem/1.65 ui-monospace,monospace;user-select:none}
.row.noted{background:var(--well)}.row.noted>span{font-weight:700;color:var(--ink)}.row:target{background:var(--warn-wash)}
`;

const OVERVIEW = `
.links,.names{display:flex;flex-wrap:wrap;gap:.2rem 1.1rem;padding:0;list-style:none}.links{margin:.8rem 0}.names{margin:.6rem 0 0}
.figures{margin-top:1rem;display:grid;grid-template-columns:minmax(12rem,1fr) 2fr;gap:.8rem}.figures>.card{margin:0}
.figures dl{display:flex;flex-direction:column;justify-content:space-around;gap:.4rem 1.5rem}
.figures dt{color:var(--soft);font-size:.82rem}.figures dd{margin:0;font-size:1.6rem;font-weight:700;line-height:1.25}
.spread th,.spread td{padding:.2rem .4rem;border:0;white-space:nowrap}.spread .meter{width:100%}.spread .bar{fill:var(--accent)}
.rates>.fold>details{margin:-.4rem 0}.hardest{display:flex;align-items:baseline;gap:.2rem .8rem;margin:.15rem 0 0 1.05rem}
.hardest>:first-child{flex:1}.hardest .bar{flex:none;width:8rem}.hardest>b{flex:none;min-width:6.2em;text-align:right}.hardest small{font-weight:400}
.rates table{margin-top:.7rem}.rates td,.rates th{border:0;padding-block:.2rem}.rates tbody{border-top:1px solid var(--line)}
.mistake{display:flex;flex-wrap:wrap;align-items:baseline;gap:.1rem .7rem;margin-bottom:.4rem;font-size:1.05rem}.mistake>.soft{font-weight:400}
.count{padding:.05rem .6rem;border-radius:1rem;background:var(--ink);color:var(--card);font-size:.85rem;white-space:nowrap}
.roll{padding-block:.4rem}.roll tbody tr:last-child>*{border:0}.roll small{display:block;color:var(--soft)}
`;

const NARROW = `
@media screen and (max-width:40rem){
.sides,.figures{grid-template-columns:1fr}.figures dl{flex-flow:row wrap;justify-content:flex-start}
.card{padding:.7rem}.source{padding:.5rem 0}.source .note{margin-left:.6rem}.row>span{width:2.6rem}
.rates .meter,.roll .meter,.hardest .bar{display:none}th,td{padding-inline:.3rem}
}
`;

const PRINT = `
@page{margin:16mm 14mm}
@media print{
:root{--page:#fff;font-size:12px;-webkit-print-color-adjust:exact;print-color-adjust:exact}body{font-size:1rem}
main{max-width:none;padding:0}a{color:inherit;text-decoration:none}
.tabs,.long{display:block}.tabs>input,.tabs>label,.long>details,.screen-only{display:none}
summary{list-style:none}summary::-webkit-details-marker{display:none}.hardest{margin-left:0}
.title,.part,.kind,.call,.label,.file,details{break-after:avoid}
tr,.row,.note,.case,.cases>li,.verdict,.figures,.group{break-inside:avoid}
details::details-content{content-visibility:visible}
}
`;

export const STYLE: string = [COLOURS, COMMON, FEEDBACK, OVERVIEW, NARROW, PRINT].join("");
