/** For an element of the class `statement`. Its colours follow the page's own, light or dark. */
export const STATEMENT_STYLE = `
.statement{--tint:color-mix(in srgb,currentColor 7%,transparent);--rule:color-mix(in srgb,currentColor 22%,transparent);
--red:#b3261e;--green:#146c36;--blue:#1b57b5;--amber:#9a6700;display:flow-root;counter-reset:equation;overflow-wrap:anywhere}
.statement :is(p,ul,ol,dl,pre,table,blockquote,details,figure){margin:.8rem 0}
.statement li>:is(p,ul,ol){margin:.3rem 0}
.statement h2{margin:1.8rem 0 .5rem;font-size:1.25rem}.statement :is(h3,h4,h5,h6){margin:1.2rem 0 .4rem;font-size:1rem}
.statement :is(pre,code,samp,kbd,tt,.mono){font-family:ui-monospace,SFMono-Regular,Menlo,Consolas,monospace;font-size:.9em}
.statement :not(pre)>code{padding:.1em .25em;border-radius:4px;background:var(--tint)}
.statement pre{padding:.6rem .8rem;border-radius:6px;background:var(--tint);overflow-x:auto;white-space:pre;line-height:1.45}
.statement pre code{font-size:1em;white-space:inherit}
.statement pre.plain{padding:0;background:none;white-space:pre-wrap}
.statement img{max-width:100%;object-fit:contain;vertical-align:middle}.statement img:not(.dark-only){background:#fff}
.statement table{width:auto;border-collapse:collapse}
.statement :is(th,td){padding:.3rem .7rem;border:1px solid var(--rule);text-align:left}.statement th{background:var(--tint)}
.statement :is(blockquote,.callout){margin:.8rem 0;padding:.1rem 1rem;border-left:4px solid var(--rule)}
.statement .callout{border-color:var(--blue);background:var(--tint)}.statement .callout>:first-child{margin-top:.7rem}
.statement .callout-warning{border-color:var(--amber)}.statement .callout-danger{border-color:var(--red)}
.statement .callout-success{border-color:var(--green)}
.statement summary{cursor:pointer}
.statement :is(.center,.dodona-centered-group){text-align:center}.statement .right{text-align:right}
.statement .aside{float:right;margin-left:1rem}.statement .bold{font-weight:700}.statement .italic{font-style:italic}
.statement .red{color:var(--red)}.statement .green{color:var(--green)}.statement .blue{color:var(--blue)}
.statement .marked{background:Mark;color:MarkText}
.statement math{font-family:"Cambria Math","STIX Two Math","Latin Modern Math","DejaVu Math TeX Gyre",math}
.statement mi.function{padding:0 .15em}
.statement math[display=block]{margin:.8rem 0;padding:.2rem 0;overflow:auto hidden}
.statement :is([mathvariant*=bold],.tex-bold){font-weight:700}.statement [mathvariant$=italic]{font-style:italic}
.statement [mathvariant=monospace]{font-family:ui-monospace,monospace}.statement [mathvariant*=sans-serif]{font-family:sans-serif}
.statement mi[mathvariant]{text-transform:none}
.statement math{print-color-adjust:exact;forced-color-adjust:preserve-parent-color}
.statement .tex-align-left{text-align:left;text-align:-webkit-left}.statement .tex-align-right{text-align:right;text-align:-webkit-right}
.statement .tex-joins-next{padding-right:0}.statement .tex-joins-previous{padding-left:0}
.statement .tex-column-solid{border-left:1px solid}.statement .tex-column-dashed{border-left:1px dashed}
.statement .tex-row-solid{border-top:1px solid}.statement .tex-row-dashed{border-top:1px dashed}
.statement .tex-lines{math-style:inherit}
.statement .mml-eqn-num::before{counter-increment:equation;content:"(" counter(equation) ")";padding-left:2em}
.statement .tex-top{border-top:1px solid;padding-top:.15em}.statement .tex-bottom{border-bottom:1px solid;padding-bottom:.15em}
.statement .tex-left{border-left:1px solid;padding-left:.2em}.statement .tex-right{border-right:1px solid;padding-right:.2em}
.statement :is(.tex-top,.tex-bottom,.tex-left,.tex-right):has(>mtable){padding:0}
.statement .tex-rounded{border-radius:.4em}.statement .tex-circle{border-radius:50%}.statement .tex-frame{border:1px solid}
.statement :is(.tex-strike-up,.tex-strike-down,.tex-strike-across,.tex-strike-upright,.tex-angle){
--line:transparent calc(50% - 1px),currentColor 50%,transparent calc(50% + 1px);--up:none;--down:none;--across:none;--upright:none;
background-image:var(--up),var(--down),var(--across),var(--upright)}
.statement :is(.tex-strike-up,.tex-strike-down){padding:.12em .05em}
.statement mrow.tex-strike-up{--up:linear-gradient(to top left,var(--line))}
.statement mrow.tex-strike-down{--down:linear-gradient(to top right,var(--line))}
.statement mrow.tex-strike-across{--across:linear-gradient(var(--line))}
.statement mrow.tex-strike-upright{--upright:linear-gradient(to right,var(--line))}
.statement mrow.tex-angle{padding-left:.6em;background:linear-gradient(to top left,var(--line)) left/.6em 100% no-repeat}
.statement .tex-padded{padding:.15em .3em}.statement .tex-padded[mathbackground]{color:#000}.statement .tex-operator{padding:0 .2em}
.statement .tex-lap-left{translate:-100%}.statement .tex-lap-centre{translate:-50%}
.statement .dark-only{display:none}
@media (prefers-color-scheme:dark){.statement{--red:#ff9c93;--green:#7bd99a;--blue:#93bbff;--amber:#f0c869}
.statement .dark-only{display:revert}.statement .light-only{display:none}}
@media print{.statement pre{white-space:pre-wrap}.statement .hidden-print{display:none}}
`;

/** The classes that a statement keeps. Any other could take on a style or a script of the page around it. */
export const CLASSES: string[] = [
  ...new Set(STATEMENT_STYLE.match(/(?<=\.)(?!statement)[a-z][a-z-]+/g)),
  "pending-tex",
  "display",
  "embed",
];
