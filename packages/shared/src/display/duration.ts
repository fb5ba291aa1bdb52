/** Seconds as a stopwatch shows them: "59.99", "1:23.45" or "2:29:35". */
export function formatDuration(seconds: number, decimals: number): string {
  // Rounding comes first, so that a mean of 59.996 reads "1:00.00" and not "60.00".
  const [whole, fraction] = Math.abs(seconds).toFixed(decimals).split(".");
  const total = Number(whole);

  const parts = [Math.floor(total / 3600), Math.floor(total / 60) % 60, total % 60];
  while (parts.length > 1 && parts[0] === 0) parts.shift();
  const clock = parts.map((part, index) => String(part).padStart(index > 0 ? 2 : 1, "0")).join(":");

  return `${seconds < 0 ? "-" : ""}${clock}${fraction ? `.${fraction}` : ""}`;
}
