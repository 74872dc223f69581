import { signal } from "@preact/signals";
import { X } from "lucide-preact";
import { type ComponentChildren, createContext } from "preact";
import { useContext, useId, useLayoutEffect, useRef } from "preact/hooks";
import { connected } from "@/api/state";
import { Button, IconButton } from "@/components/Button";
import { Badge } from "@/components/States";
import { Toasts } from "@/components/Toast";
import { common } from "@/i18n/common";
import { useBack } from "@/lib/back";
import "./dialog.css";

const HasAddress = createContext(false);

/** Goes around a dialog that an address opens. Back closes such a one by leaving that address. */
export function Addressed({ children }: { children: ComponentChildren }) {
  return <HasAddress.Provider value={true}>{children}</HasAddress.Provider>;
}

interface DialogProps {
  title: string;
  /** Asked for by Escape, Back, the close button and the backdrop. It stays until its parent stops rendering it. */
  onClose: () => void;
  size?: "small" | "medium" | "large" | "full" | "drawer";
  /** Shown beside the title. */
  aside?: ComponentChildren;
  footer?: ComponentChildren;
  /** Makes the dialog a form, for a `type="submit"` button in the footer. */
  onSubmit?: () => void;
  children: ComponentChildren;
}

export function Dialog({ title, onClose, size = "medium", aside, footer, onSubmit, children }: DialogProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  const id = useId();
  useBack(!useContext(HasAddress), onClose);

  useLayoutEffect(() => {
    const opener = document.activeElement as HTMLElement | null;
    const element = dialog.current;
    element?.showModal();
    // Otherwise the close button would take the focus, and Enter would dismiss what has just opened.
    if (!element?.querySelector("[autofocus]")) element?.querySelector("h2")?.focus();
    return () => {
      element?.close();
      opener?.focus();
    };
  }, []);

  const hidesBanner = !connected.value && size !== "small";
  const content = (
    <HasAddress.Provider value={false}>
      <div class="dialog-head">
        <h2 id={id} class="truncate" tabIndex={-1}>
          {title}
        </h2>
        <div class="row grow">{hidesBanner ? <Badge tone="danger">{common("reconnecting")}</Badge> : aside}</div>
        <IconButton icon={X} label={common("close")} onClick={onClose} />
      </div>
      <div class="dialog-body">{children}</div>
      {footer && <div class="dialog-foot">{footer}</div>}
    </HasAddress.Provider>
  );

  return (
    <dialog
      ref={dialog}
      class={`dialog dialog-${size}`}
      aria-labelledby={id}
      onKeyDown={(event) => {
        // Browsers close a dialog on a second Escape whatever `cancel` says, which would lose a draft.
        if (event.key !== "Escape" || event.defaultPrevented || event.isComposing) return;
        if (dialog.current?.querySelector(":popover-open")) return;
        event.preventDefault();
        onClose();
      }}
      onCancel={(event) => {
        if (event.target !== dialog.current) return;
        event.preventDefault();
        onClose();
      }}
      onMouseDown={(event) => event.target === dialog.current && onClose()}
    >
      {onSubmit ? (
        <form
          class="dialog-frame"
          onSubmit={(event) => {
            event.preventDefault();
            event.stopPropagation();
            onSubmit();
          }}
        >
          {content}
        </form>
      ) : (
        <div class="dialog-frame">{content}</div>
      )}
      <Toasts />
    </dialog>
  );
}

export function Drawer(props: Omit<DialogProps, "size">) {
  return <Dialog {...props} size="drawer" />;
}

interface Question {
  title: string;
  body: string;
  /** The label of the button that goes ahead. */
  action: string;
}

const question = signal<Question & { answer: (agreed: boolean) => void }>();

/** Asks before something that cannot be undone. */
export function confirm(asked: Question): Promise<boolean> {
  return new Promise((resolve) => {
    question.value = {
      ...asked,
      answer(agreed) {
        question.value = undefined;
        resolve(agreed);
      },
    };
  });
}

export function Confirmation() {
  if (!question.value) return null;
  const { title, body, action, answer } = question.value;
  const footer = (
    <>
      <Button onClick={() => answer(false)}>{common("cancel")}</Button>
      <Button variant="danger" onClick={() => answer(true)}>
        {action}
      </Button>
    </>
  );
  return (
    <Dialog size="small" title={title} onClose={() => answer(false)} footer={footer}>
      <p>{body}</p>
    </Dialog>
  );
}
