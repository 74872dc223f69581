import type { FunctionComponent } from "preact";
import { ApiError, api } from "@/api/client";
import { useQuery } from "@/api/live";
import { Dialog } from "@/components/Dialog";
import { ErrorState, Loading } from "@/components/States";
import { common } from "@/i18n/common";

/** A component whose code is fetched when it is first shown. One that takes `onClose` is a dialog. */
export function lazy<Props extends object>(load: () => Promise<FunctionComponent<Props>>): FunctionComponent<Props> {
  let Component: FunctionComponent<Props> | undefined;
  let spoiled = false;

  // A browser may remember a failed import until the page is reloaded, so none is tried unless the server answers.
  async function fetchCode() {
    if (Component) return;
    if (!spoiled) {
      await api.GET("/api/v1/me");
      Component = await load().catch(() => undefined);
      spoiled = !Component;
    }
    if (spoiled) throw new ApiError(common("notLoaded"));
  }

  return (props) => {
    const { error, reload } = useQuery(fetchCode, []);
    if (Component) return <Component {...props} />;
    if (!error) return <Loading />;
    const failure = <ErrorState error={error} onRetry={spoiled ? () => location.reload() : reload} />;
    if (!("onClose" in props)) return failure;
    return (
      <Dialog size="small" title="Dayloom" onClose={props.onClose as () => void}>
        {failure}
      </Dialog>
    );
  };
}
