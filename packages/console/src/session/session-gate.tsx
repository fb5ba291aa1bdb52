import { isLaurelError, Laurel } from "@laurel/client";
import { Center, Loader } from "@mantine/core";
import { MutationCache, QueryCache, QueryClient, QueryClientProvider } from "@tanstack/react-query";
import { type ReactNode, useCallback, useEffect, useState } from "react";
import { storedKey, storeKey } from "./key.ts";
import { rightsOf, type Session, SessionContext } from "./session.ts";
import { SignIn } from "./sign-in.tsx";

const REFUSED = new Error("Laurel does not accept this key. Check it, or ask for a current one.");

type State =
  | { step: "resuming" }
  | { step: "signed-out"; error: Error | null }
  | { step: "signed-in"; session: Session; cache: QueryClient };

/** A cache for one key, so that nothing read with it outlives signing out. */
function createCache(onRefused: () => void): QueryClient {
  const onError = (error: Error): void => {
    if (isLaurelError(error, "unauthorized")) onRefused();
  };

  return new QueryClient({
    queryCache: new QueryCache({ onError }),
    mutationCache: new MutationCache({ onError }),
    // The SDK retries, and a browser that calls itself offline may still reach a local Laurel.
    defaultOptions: {
      queries: { retry: false, networkMode: "always" },
      mutations: { networkMode: "always" },
    },
  });
}

/** Shows its children to a holder of a working key, and the sign-in form to anyone else. */
export function SessionGate({ children }: { children: ReactNode }): ReactNode {
  const [state, setState] = useState<State>(() =>
    storedKey() ? { step: "resuming" } : { step: "signed-out", error: null },
  );

  const signIn = useCallback(async (key: string): Promise<void> => {
    const leave = (error: Error | null): void => {
      storeKey(null);
      setState({ step: "signed-out", error });
    };

    try {
      const laurel = new Laurel({ url: location.origin, key, retries: 1, timeoutMs: 15_000 });
      const own = await laurel.keys.own();
      const session = { laurel, key: own, ...rightsOf(own), signOut: () => leave(null) };
      storeKey(key);
      setState({ step: "signed-in", session, cache: createCache(() => leave(REFUSED)) });
    } catch (error) {
      // After an outage the stored key is still good, and a reload signs in with it.
      if (isLaurelError(error, "unauthorized", "forbidden")) leave(REFUSED);
      else setState({ step: "signed-out", error: error as Error });
    }
  }, []);

  useEffect(() => {
    const key = storedKey();
    if (key) void signIn(key);
  }, [signIn]);

  if (state.step === "signed-out") return <SignIn error={state.error} onSubmit={signIn} />;
  if (state.step === "resuming") {
    return (
      <Center h="100dvh">
        <Loader role="progressbar" aria-label="Signing in" />
      </Center>
    );
  }

  return (
    <SessionContext value={state.session}>
      <QueryClientProvider client={state.cache}>{children}</QueryClientProvider>
    </SessionContext>
  );
}
