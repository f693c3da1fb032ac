const ARCHITECTURES: Record<string, { audit: number; clone: number; forks: number[] }> = {
  x64: { audit: 0xc000003e, clone: 56, forks: [57, 58] },
  arm64: { audit: 0xc00000b7, clone: 220, forks: [] },
};
const CLONE3 = 435;
const CLONE_THREAD = 0x10000;
const FIRST_X32_CALL = 0x40000000;
const [ALLOW, EPERM, ENOSYS] = [0x7fff0000, 0x50001, 0x50026];
const OFFSET = { call: 0, architecture: 4, firstArgument: 16 };

type Instruction = [code: number, ifTrue: number, ifFalse: number, operand: number];

const load = (offset: number): Instruction => [0x20, 0, 0, offset];
const answer = (action: number): Instruction => [0x06, 0, 0, action];
const answerIfEqual = (value: number, action: number): Instruction[] => [[0x15, 0, 1, value], answer(action)];
const answerUnlessEqual = (value: number, action: number): Instruction[] => [
  [0x15, 1, 0, value],
  answer(action),
];
const answerIfAtLeast = (value: number, action: number): Instruction[] => [
  [0x35, 0, 1, value],
  answer(action),
];
const answerIfHasBit = (bit: number, action: number): Instruction[] => [[0x45, 0, 1, bit], answer(action)];

/** A kernel filter that allows new threads and refuses new processes. Undefined on other processors. */
export function noForkFilter(): Buffer | undefined {
  const architecture = ARCHITECTURES[process.arch];
  if (!architecture) return undefined;
  const program = [
    load(OFFSET.architecture),
    ...answerUnlessEqual(architecture.audit, EPERM),
    load(OFFSET.call),
    ...answerIfAtLeast(FIRST_X32_CALL, EPERM),
    ...architecture.forks.flatMap((call) => answerIfEqual(call, EPERM)),
    // A filter cannot read clone3's flags. Told that it does not exist, the C library uses clone.
    ...answerIfEqual(CLONE3, ENOSYS),
    ...answerUnlessEqual(architecture.clone, ALLOW),
    load(OFFSET.firstArgument),
    ...answerIfHasBit(CLONE_THREAD, ALLOW),
    answer(EPERM),
  ];
  const bytes = Buffer.alloc(program.length * 8);
  program.forEach(([code, ifTrue, ifFalse, operand], index) => {
    bytes.set([code, 0, ifTrue, ifFalse], index * 8);
    bytes.writeUInt32LE(operand, index * 8 + 4);
  });
  return bytes;
}
