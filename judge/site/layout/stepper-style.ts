const VIEW = `
.step-case{margin-top:.7rem;padding-block:.25rem;font-size:.9rem}
html:has(.stepper[open]){overflow:hidden}
.stepper[open]{display:flex;flex-direction:column;gap:.5rem;width:100%;max-width:none;height:100%;max-height:none;margin:0;padding:.7rem 1.5rem;border:0;background:var(--page);color:var(--ink)}
.stepper-head{display:flex;align-items:center;gap:1rem}.stepper-head h2{flex:none;margin:0}.stepper-head button{margin-left:auto}
.stepper-part{min-width:0;margin:0;overflow:hidden;color:var(--soft);text-overflow:ellipsis;white-space:nowrap}.stepper-part code{white-space:nowrap}
.stepper-controls{display:flex;flex-wrap:wrap;align-items:center;gap:.4rem .5rem}.stepper-controls [aria-disabled=true]{cursor:default;opacity:.55}
.stepper-controls input{flex:1 1 8rem;min-width:0;padding:0;border:0;background:none;accent-color:var(--accent)}
.counter{min-width:9.5rem;text-align:right;font-variant-numeric:tabular-nums}
.stepper-event{display:flex;flex-wrap:wrap;align-items:center;gap:.2rem 1rem;min-height:2.2rem;margin-top:.3rem}.stepper-event p{margin:0}.stepper-event>:first-child{font-weight:600}.stepper-event .note{padding-block:.25rem}
.stepper-panes{display:grid;flex:1;grid-template:"code memory" minmax(8rem,1fr) "output memory" auto/minmax(0,2fr) minmax(0,3fr);gap:.5rem 1rem;min-height:16rem}
.pane{display:flex;flex-direction:column;min-height:0}.pane-code{grid-area:code}.pane-memory{grid-area:memory}.pane-output{grid-area:output}
.pane h3{margin-bottom:.15rem;color:var(--soft);font-size:.85rem}
.pane>[role=region]{position:relative;flex:1;overflow:auto;border:1px solid var(--line);border-radius:10px;background:var(--card)}
.pane-output>pre[role=region]{flex:none;height:7rem}.pane-output mark{background:var(--warn-wash);color:inherit}.stepper-keys{color:var(--soft)}
`;

const CODE = `
.traced-code{padding-bottom:.4rem}.traced-code>div{padding-top:.4rem}.traced-file{position:sticky;top:0;margin:0;padding:.2rem .7rem;border-bottom:1px solid var(--line);background:var(--card);font-weight:600}
.traced-line{display:flex;border-left:4px solid transparent}.traced-line>span{flex:none;width:3.6rem;padding-right:.7rem;color:var(--soft);font:.8rem/1.65 ui-monospace,monospace;text-align:right;user-select:none}
.traced-line[data-state=ran]{border-color:var(--line);background:var(--well)}
.traced-line[aria-current]{border-color:var(--accent);background:var(--accent-wash)}.traced-line[aria-current]>span{color:var(--ink);font-weight:700}
.traced-line[aria-current]>span::before{content:"↩" / "";float:left;padding-left:.2rem}.traced-line[data-state=line]>span::before{content:"▶" / ""}
.traced-line[data-state=throw]{border-color:var(--bad);background:var(--bad-wash)}
`;

const MEMORY = `
.board{position:relative;display:flex;align-items:start;gap:3.5rem;padding:.7rem;overflow-wrap:normal}
.board svg{position:absolute;inset:0;width:100%;height:100%;overflow:visible;fill:none;stroke:var(--accent);stroke-width:1.5;pointer-events:none}.board .faint{opacity:.45}
.board :is(th,td){position:relative;padding:.15rem .5rem;border:0}.board th{font:.9rem/1.45 ui-monospace,SFMono-Regular,Menlo,Consolas,monospace}
.board code{display:inline-block;width:max-content;max-width:16rem;overflow-wrap:anywhere}
.calls{display:flex;flex:none;flex-direction:column;gap:.6rem;min-width:11rem}.calls>p{margin:0}
.scope{border:1px solid var(--line)}.scope caption{padding:.15rem .5rem;border:1px solid var(--line);border-bottom:0;background:var(--well);font-weight:600;text-align:left}.scope caption small{color:var(--soft);font-weight:400}
.scope td{text-align:right}.scope code{text-align:left}.scope .none td{font-size:.85rem;text-align:left}
.scope.current,.scope.current caption{border-color:var(--accent)}.scope.current caption{background:var(--accent-wash)}
.scope .return{background:var(--good-wash)}.scope .throw{background:var(--bad-wash)}.scope :is(.return,.throw) th{font:italic .9rem system-ui,sans-serif}
.board .changed{background:var(--warn-wash)}.board .changed code{font-weight:700}.was{margin-right:.6rem;color:var(--soft)}
.pointer{padding:0 .35rem;border:1px solid var(--accent);border-radius:1rem;background:var(--card);color:var(--accent);font-size:.78rem;white-space:nowrap}
.objects,.branches{display:flex;flex-direction:column;gap:.7rem}.objects{flex:1}.branch{display:flex;align-items:start;gap:2.2rem}
.object{padding:.15rem .4rem .4rem;border:1px solid var(--edge);border-radius:6px;background:var(--card)}.object>p{margin:0;color:var(--soft);font-size:.78rem;white-space:nowrap}
.object table{width:auto;min-width:100%}.object td{border:1px solid var(--line)}.object td:has(.pointer){text-align:right}.object th{padding-left:0}
.cells{display:flex;flex-wrap:wrap;gap:2px;margin:0;padding:0;list-style:none}
.cells li{position:relative;min-width:2rem;padding:0 .35rem;border:1px solid var(--line);text-align:center}.cells small{display:block;color:var(--soft);font-size:.7rem}
.cells.upright{flex-direction:column}.upright li{display:flex;align-items:center;justify-content:space-between;gap:.6rem;padding-block:.15rem}
.board .grid th{padding:0 .3rem;color:var(--soft);font-size:.7rem;text-align:center;white-space:nowrap}.board .grid tbody th{text-align:right}.grid td{text-align:center}.grid thead td{border:0}
`;

const NARROW = `
@media (max-width:60rem){
.stepper[open]{padding:.5rem .7rem}.stepper[open]>*{flex:none}.stepper-head{flex-wrap:wrap;gap:0 1rem}.stepper-part{order:1;width:100%}
.stepper-bar{position:sticky;top:-.5rem;z-index:1;padding-top:.3rem;background:var(--page)}.stepper-controls button{flex:1 1 20%;padding-inline:.3rem}.counter{min-width:0}
.stepper-panes{display:flex;flex-direction:column}.pane>.traced-code{flex:none;max-height:32vh}.pane>.memory{flex:none;max-height:60vh}.board{gap:2rem}.calls{min-width:8rem}.board code{max-width:9rem}
}
@media (hover:none){.stepper-keys{display:none}}
@media (forced-colors:active){.board .changed,.traced-line[aria-current]{outline:2px solid Highlight}.traced-line:not([aria-current]){border-color:Canvas}}
`;

export const STEPPER_STYLE: string = [VIEW, CODE, MEMORY, NARROW].join("");
