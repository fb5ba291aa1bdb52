import type { UseFormReturnType } from "@mantine/form";
import { useCallbackRef } from "@mantine/hooks";
import { useQueryClient } from "@tanstack/react-query";
import { useEffect } from "react";
import type { BoardFields } from "./board-fields.ts";

interface Draft {
  before: BoardFields;
  values: BoardFields;
}

/**
 * Keeps a form's unsaved edits while other pages are shown, until the person signs out.
 * It gives a function that drops them.
 */
export function useDraft(form: UseFormReturnType<BoardFields>, name: string): () => void {
  const cache = useQueryClient();
  const key = ["draft", name];

  const resume = useCallbackRef((): (() => void) => {
    cache.setQueryDefaults(key, { gcTime: Infinity });

    const draft = cache.getQueryData<Draft | null>(key);
    if (draft) {
      form.setInitialValues(draft.before);
      form.setValues(draft.values);
    }

    return () => {
      const [before, values] = [form.getInitialValues(), form.getValues()];
      const isEdited = JSON.stringify(before) !== JSON.stringify(values);
      cache.setQueryData<Draft | null>(key, isEdited ? { before, values } : null);
    };
  });
  useEffect(() => resume(), [name, resume]);

  return () => void cache.setQueryData(key, null);
}
