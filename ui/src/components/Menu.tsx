import { Ellipsis, type LucideIcon } from "lucide-preact";
import type { ComponentChildren } from "preact";
import { useId, useLayoutEffect, useRef, useState } from "preact/hooks";
import { IconButton } from "@/components/Button";
import { useBack } from "@/lib/back";
import "./menu.css";

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  danger?: boolean;
  onSelect: () => void;
}

interface MenuProps {
  label: string;
  icon?: LucideIcon;
  small?: boolean;
  /** Lays the items out side by side. */
  horizontal?: boolean;
  items: (MenuItem | false)[];
}

const GAP = 6;
const STEPS: Record<string, number> = { ArrowDown: 1, ArrowRight: 1, ArrowUp: -1, ArrowLeft: -1 };

/** An icon button that opens a list of actions. */
export function Menu({ label, icon = Ellipsis, small, horizontal, items }: MenuProps) {
  const id = useId();
  const button = useRef<HTMLButtonElement>(null);
  const menu = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);
  useBack(open, () => menu.current?.hidePopover());

  useLayoutEffect(() => {
    if (!open || !button.current || !menu.current) return;
    place(menu.current, button.current.getBoundingClientRect());
    menu.current.querySelector("button")?.focus();
  }, [open]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Tab") menu.current?.hidePopover();
    const step = STEPS[event.key];
    if (!step) return;
    event.preventDefault();
    const buttons = [...(menu.current?.querySelectorAll("button") ?? [])];
    buttons.at((buttons.indexOf(event.target as HTMLButtonElement) + step) % buttons.length)?.focus();
  }

  function entry({ label, icon: Icon, danger, onSelect }: MenuItem): ComponentChildren {
    const select = () => {
      menu.current?.hidePopover();
      onSelect();
    };
    return (
      <button key={label} type="button" role="menuitem" class={danger ? "menu-danger" : ""} onClick={select}>
        {Icon && <Icon size={17} aria-hidden />}
        {label}
      </button>
    );
  }

  return (
    <>
      <IconButton
        ref={button}
        icon={icon}
        label={label}
        small={small}
        popovertarget={id}
        aria-haspopup="menu"
        aria-expanded={open}
      />
      <div
        ref={menu}
        id={id}
        popover="auto"
        role="menu"
        aria-label={label}
        class={horizontal ? "menu menu-horizontal" : "menu"}
        onToggle={(event) => setOpen(event.newState === "open")}
        onKeyDown={onKeyDown}
      >
        {open && items.map((item) => item && entry(item))}
      </div>
    </>
  );
}

function place(menu: HTMLElement, anchor: DOMRect): void {
  const fitsBelow = anchor.bottom + menu.offsetHeight + 2 * GAP < innerHeight;
  menu.style.top = `${Math.max(GAP, fitsBelow ? anchor.bottom + GAP : anchor.top - menu.offsetHeight - GAP)}px`;
  menu.style.left = `${Math.max(GAP, anchor.right - menu.offsetWidth)}px`;
}
