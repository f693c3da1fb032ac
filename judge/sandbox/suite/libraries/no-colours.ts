// In the place of `chalk`. A report has no colours, and the real one is slow to load.

const plain = (...texts: unknown[]): string => texts.join(" ");

export default {
  bgYellow: plain,
  bold: plain,
  dim: plain,
  green: plain,
  inverse: plain,
  red: plain,
  yellow: plain,
};
