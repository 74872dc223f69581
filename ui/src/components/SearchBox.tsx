import { Search } from "lucide-preact";
import { common } from "@/i18n/common";
import "./field.css";

/** `label` names it for a screen reader. On screen it says only "Search", which fits on any phone. */
export function SearchBox({
  label,
  value,
  onInput,
  ...rest
}: {
  label: string;
  value: string;
  onInput: (text: string) => void;
  autofocus?: boolean;
  maxLength?: number;
}) {
  return (
    <div class="search-box">
      <Search size={16} aria-hidden />
      <input
        {...rest}
        type="search"
        aria-label={label}
        placeholder={common("search")}
        value={value}
        onInput={(event) => onInput(event.currentTarget.value)}
      />
    </div>
  );
}
