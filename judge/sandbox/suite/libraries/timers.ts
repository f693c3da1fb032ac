export { createClock, install, withGlobal } from "@sinonjs/fake-timers";
