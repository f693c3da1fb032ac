import { spellings } from "../../value/names.ts";
import type { Absence } from "../protocol.ts";
import type { ChildEnvironment } from "./environment.ts";
import { HostObject, className, isObject } from "./host.ts";
import { realm } from "./realm.ts";

export interface Found {
  value: unknown;
  /** The name as the submission spells it. */
  name: string;
  /** The `this` of a call. */
  holder?: unknown;
}

/** The names that a context's cases can use: their own variables, and what the submission declares. */
export class CaseScope {
  readonly variables: Record<string, unknown> = Object.create(null);

  constructor(private readonly environment: Pick<ChildEnvironment, "instances" | "isNewGlobal">) {}

  /** What is exported goes before what is only declared. */
  findDeclared(wanted: string): Found | undefined {
    const names = spellings(wanted);
    for (const holder of this.exportHolders()) {
      if (typeof holder === "function" && names.includes(holder.name))
        return { value: holder, name: holder.name };
      const name = names.find(
        (own) => Object.hasOwn(holder, own) && !(typeof holder === "function" && own in Function),
      );
      if (name !== undefined) return { value: Reflect.get(holder, name), name, holder };
    }
    for (const name of names) {
      for (const { readers } of this.environment.instances()) {
        try {
          const read = readers.get(name);
          if (read) return { value: read(), name };
        } catch {
          // It was only a type, or the file ended before its declaration.
        }
      }
    }
    const name = names.find((own) => this.environment.isNewGlobal(own));
    return name === undefined ? undefined : { value: realm.global[name], name };
  }

  find(name: string): Found | undefined {
    return name in this.variables ? { value: this.variables[name], name } : this.findDeclared(name);
  }

  absence(name: string): Absence {
    const exported = this.exportHolders().flatMap((holder) => Object.keys(holder));
    const declared = this.environment.instances().flatMap(({ readers }) => [...readers.keys()]);
    return { name, available: [...new Set([...declared, ...exported])] };
  }

  private exportHolders(): object[] {
    return this.environment.instances().flatMap(({ esm, commonjs: { exports } }) => {
      const namespace = esm?.status === "evaluated" ? (esm.namespace as { default?: unknown }) : undefined;
      return [namespace, exports, namespace?.default, isObject(exports) ? exports.default : undefined].filter(
        isObject,
      );
    });
  }
}

/** The spelling under which `owner` has a method or a property. TESTed also lowers the first letter. */
export function memberName(owner: unknown, wanted: string): string | undefined {
  const names = spellings(wanted).flatMap((name) => [name, name[0]!.toLowerCase() + name.slice(1)]);
  return names.find((name) => name in HostObject(owner));
}

export function memberAbsence(owner: unknown, name: string): Absence {
  const available: string[] = [];
  for (
    let layer = HostObject(owner);
    layer && layer !== HostObject.prototype;
    layer = Object.getPrototypeOf(layer)
  ) {
    available.push(...Object.getOwnPropertyNames(layer).slice(0, 200));
  }
  return {
    name,
    owner: typeof owner === "function" ? owner.name.slice(0, 200) : className(owner),
    available,
  };
}
