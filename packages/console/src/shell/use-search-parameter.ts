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
