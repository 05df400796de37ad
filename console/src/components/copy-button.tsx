import { Button } from '@mantine/core';
import { useClipboard } from '@mantine/hooks';
import { Check, Copy } from 'lucide-react';
import type { ReactNode } from 'react';

export function CopyButton({ text, label = 'Copy' }: { text: string; label?: string }): ReactNode {
  const { copy, copied, error } = useClipboard();
  return (
    <Button
      variant="default"
      size="xs"
      leftSection={copied ? <Check size={14} /> : <Copy size={14} />}
      onClick={() => copy(text)}
      aria-live="polite"
    >
      {copied ? 'Copied' : error ? 'The browser does not allow copying here' : label}
    </Button>
  );
}
