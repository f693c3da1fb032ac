// The package's own entry would make globals, and read files.
import parts from "jasmine-core/lib/jasmine-core/jasmine.js";

export const core = parts.core(parts);

core.Expectation.addCoreMatchers(core.matchers);
core.Expectation.addAsyncCoreMatchers(core.asyncMatchers);
