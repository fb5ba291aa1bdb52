import { Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";
import { Download } from "lucide-react";
import type { ReactNode } from "react";

const KEEP_URL_MS = 60_000;

interface DownloadButtonProps {
  label: string;
  fileName: string;
  /** What the button shows. "CSV" by default. */
  children?: string;
  read: () => Promise<Response>;
}

function saveFile(name: string, content: Blob): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(content);
  link.download = name;
  link.click();

  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

/** Fetches a file and saves it. A plain link could not carry the key. */
export function DownloadButton(props: DownloadButtonProps): ReactNode {
  const { label, fileName, read, children = "CSV" } = props;
  const download = useMutation({
    mutationFn: async () => saveFile(fileName, await (await read()).blob()),
  });

  return (
    <>
      {download.error && (
        <Text role="alert" size="xs" c="var(--fall)">
          {download.error.message}
        </Text>
      )}
      <Button
        size="xs"
        variant="default"
        aria-label={label}
        leftSection={<Download size={14} />}
        loading={download.isPending}
        onClick={() => download.mutate()}
      >
        {children}
      </Button>
    </>
  );
}
