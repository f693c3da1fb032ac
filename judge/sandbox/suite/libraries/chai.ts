import * as real from "chai";

export { default as chaiAsPromised } from "chai-as-promised";
export { default as sinonChai } from "sinon-chai";

/** Up to its version 4, chai was an object that a test or a plugin could add to. */
export const chai: typeof real = {
  ...real,
  use: (plugin) => Object.assign(chai, real.use(plugin), { use: chai.use }),
};
