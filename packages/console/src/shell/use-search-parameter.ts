import { useLocation } from "wouter";
import { useSearch } from "wouter/use-browser-location";

/** One parameter of the address, so that what a page shows can go into a ticket. "" removes it. */
export function useSearchParameter(name: string): [string | null, (value: string) => void] {
  const [path, navigate] = useLocation();
  // The router's own search hooks decode twice, which would change a value that holds a "%".
  const value = new URLSearchParams(useSearch()).get(name) || null;

  function set(next: string): void {
    const parameters = new URLSearchParams(location.search);
    if (next) parameters.set(name, next);
    else parameters.delete(name);

    navigate(parameters.size > 0 ? `${path}?${parameters}` : path, { replace: true });
  }
  return [value, set];
}

/** One of some `choices`, of which the first needs no place in the address. */
export function useSearchChoice<Choice extends string>(
  name: string,
  choices: readonly [Choice, ...Choice[]],
): [Choice, (choice: string) => void] {
  const [value, set] = useSearchParameter(name);
  const chosen = choices.find((choice) => choice === value) ?? choices[0];

  return [chosen, (choice) => set(choice === choices[0] ? "" : choice)];
}

/** How many rows come before the page, which the address counts from 1. */
export function usePageOffset(name: string, pageSize: number): [number, (offset: number) => void] {
  const [value, set] = useSearchParameter(name);
  const page = /^[1-9]\d{0,6}$/.test(value ?? "") ? Number(value) : 1;

  return [(page - 1) * pageSize, (offset) => set(offset > 0 ? String(offset / pageSize + 1) : "")];
}
