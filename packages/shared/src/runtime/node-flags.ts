// Most of a batch dies young if the young generation can hold it. Helper threads for collecting it
// only pay with cores to spare. And left alone, the heap grows to four times what is live.
export const NODE_FLAGS = [
  "--max-semi-space-size=32",
  "--no-parallel-scavenge",
  "--heap-growing-percent=100",
];
