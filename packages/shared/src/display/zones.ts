/** "BST" is Bangladesh's time to a computer, and "EST" never has a summer. */
export function isZoneAbbreviation(name: string): boolean {
  return /^(?!utc|gmt)[a-z]{3}$/i.test(name);
}
