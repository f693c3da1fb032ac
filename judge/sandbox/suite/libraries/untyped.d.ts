// These packages come without types, and the judge only passes them on.
declare module "chai-as-promised";
declare module "sinon-chai";
declare module "sinon";
declare module "jasmine-core/lib/jasmine-core/jasmine.js";
