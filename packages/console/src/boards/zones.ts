import { isZoneAbbreviation } from "@laurel/shared/display";

const TIME_ZONES = [...new Set(["UTC", ...Intl.supportedValuesOf("timeZone")])];

function plain(text: string): string {
  return text.trim().toLowerCase().replaceAll("_", " ");
}

export function zonesMatching(text: string): string[] {
  return TIME_ZONES.filter((zone) => plain(zone).includes(plain(text)));
}

/** "New York" is America/New_York. Anything else is left for the server to judge. */
export function zoneOf(text: string): string {
  const named = TIME_ZONES.filter((zone) => `/${plain(zone)}`.endsWith(`/${plain(text)}`));
  return named.length === 1 ? named[0]! : text.trim();
}

export function zoneFault(text: string): string | null {
  return isZoneAbbreviation(text.trim())
    ? "An abbreviation can mean several zones. Name a place, such as London"
    : null;
}
