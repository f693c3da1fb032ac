const HUES = [48, 205, 135, 320, 18, 265];

export const COLOURS: number = HUES.length;

/** Adds to the style of `page`, whose colours it uses. */
export const SIMILARITY_STYLE: string = `
main:has(.similarity){max-width:90rem}
.similarity{--wash:86%}
@media screen and (prefers-color-scheme:dark){.similarity{--wash:21%}}
.similarity>p,.similarity section>p,.similarity table,.similarity .names{max-width:60rem}
.similarity table{margin:.8rem 0}.similarity th{overflow-wrap:normal}.similarity th:not(.number){width:50%}
.similarity .pair>header{display:flex;flex-wrap:wrap;align-items:baseline;justify-content:space-between;gap:0 1rem}
.similarity .both{display:grid;grid-template-columns:minmax(0,1fr) minmax(0,1fr);gap:0 1rem}
.similarity .who{margin:.6rem 0 0;font-weight:600}
.similarity .file{margin:.3rem 0 .15rem;font-size:.82rem;color:var(--soft)}
.similarity .listing{padding:.4rem .4rem .4rem 0;border:1px solid var(--line);border-radius:6px}
.similarity .listing>div{display:flex;min-height:1.25rem}
.similarity .listing span{flex:none;min-width:2.8rem;padding-right:.7rem;text-align:right;color:var(--soft);font:.75rem/1.25rem ui-monospace,monospace;user-select:none}
.similarity .listing code{min-width:0;font-size:.82rem;line-height:1.25rem}
.similarity .listing>p{padding-left:2.8rem;font-size:.82rem;color:var(--soft)}
.similarity i{color:var(--soft)}
.similarity mark{padding:.1rem 0;color:inherit;background:hsl(var(--hue) 70% var(--wash));print-color-adjust:exact}
${HUES.map((hue, index) => `.similarity .hue-${index}{--hue:${hue}}`).join("")}
.similarity .partner{display:inline-block;min-width:1.5rem;margin-right:.3rem;border:1px solid;border-radius:4px;color:var(--ink);background:var(--card);
font:700 .75rem/1.1rem system-ui,sans-serif;text-align:center;text-decoration:none;user-select:none;scroll-margin:30vh 0}
.similarity .partner:target{color:var(--card);background:var(--ink);outline:3px solid var(--accent)}
@media screen and (max-width:50rem){.similarity .both{grid-template-columns:minmax(0,1fr)}}
@media print{.similarity{--ink:#000;--soft:#59616a;--card:#fff;--line:#d7dbdf;color:var(--ink)}
.similarity .jump{display:none}.similarity .listing code,.similarity .listing span{font-size:7.5pt;line-height:1.5}
.similarity .listing>div{min-height:0;break-inside:avoid}.similarity .listing span{min-width:1.9rem;padding-right:.4rem}
.similarity .pair{break-inside:avoid}.similarity h2,.similarity .pair>header,.similarity .who,.similarity .file{break-after:avoid}
.similarity mark{padding:0}.similarity .partner{font-size:7pt;line-height:1.2}}
`;
