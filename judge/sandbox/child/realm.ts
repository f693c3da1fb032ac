// The realm in which the submission and the cases run: Node's own, or that of a page.
import type vm from "node:vm";
import { host } from "./host.ts";

export const realm: { global: Record<PropertyKey, unknown>; context?: vm.Context } = { global: host };
