export const LEVELS = {
  L0: "The problem, the rules and the metric",
  L1: "The problem alone",
  L2: "A vague request",
  L3: "The sponsor's request",
};
