import { useLayoutEffect, useRef } from "preact/hooks";
import { addLayer } from "@/lib/route";

/** While `open`, the browser's Back calls `close` and leaves the page as it is. */
export function useBack(open: boolean, close: () => void): void {
  const latest = useRef(close);
  latest.current = close;
  useLayoutEffect(() => (open ? addLayer(() => latest.current()) : undefined), [open]);
}
