// These come without types, or are jsdom's insides.
declare module "jsdom";
declare module "jsdom/*";
declare module "css-tree";
declare module "cssstyle";

declare module "dom-accessibility-api";

declare module "whatwg-fetch";
