// The entry of a bundle of its own, so that an accepted submission loads none of it.
export { isSearchable, searchCauses } from "./search.ts";
export { staticCauses } from "./static-causes.ts";

export { componentCauses } from "./web/component-causes.ts";
export { pageCauses } from "./web/page-causes.ts";
