// The entry of the bundle with the DOM. It runs in Node's own realm, and each page gets a new one.
export { CookieJar, JSDOM, ResourceLoader, VirtualConsole } from "jsdom";
export { openTab } from "./tab.ts";
