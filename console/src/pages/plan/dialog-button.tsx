import { Button, type ButtonProps } from '@mantine/core';
import { useRef, useState, type ReactNode } from 'react';

interface Props extends Omit<ButtonProps, 'children'> {
  label: string;
  children: (close: () => void) => ReactNode;
}

/** A button with the dialog that it opens. The dialog starts afresh each time, and hands the focus back. */
export function DialogButton({ label, children, ...look }: Props): ReactNode {
  const [isOpen, setOpen] = useState(false);
  const button = useRef<HTMLButtonElement>(null);
  const close = (): void => {
    setOpen(false);
    button.current?.focus();
  };
  return (
    <>
      <Button ref={button} variant="default" aria-haspopup="dialog" onClick={() => setOpen(true)} {...look}>
        {label}
      </Button>
      {isOpen && children(close)}
    </>
  );
}
