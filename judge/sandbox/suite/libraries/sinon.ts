export { default as sinon } from "sinon";
