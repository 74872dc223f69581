/** Schedule AI: one request at a time, which can be stopped, and whose result only ever goes into the draft. */
import { computed, signal } from "@preact/signals";
import { ApiError, type Schemas } from "@/api/client";
import type { DraftState } from "@/features/schedule/editor/draft";
import type { Action, Order } from "@/features/schedule/editor/requests";
import { DAYS } from "@/features/schedule/editor/week";
import { stored } from "@/lib/stored";

export interface Job {
  writes: "week" | "day" | "summary";
  day?: number | null;
  done?: number;
  total?: number;
}

type Outcome =
  | { type: "drafted"; notes: Schemas["DraftNote"][]; changed: boolean; action?: Action }
  | { type: "stopped" }
  | { type: "failed"; error: ApiError }
  | Unfinished;

/** A week that was asked for a day at a time, and broke off at `day`. The days before it are in the draft. */
interface Unfinished {
  type: "unfinished";
  day: number;
  error?: ApiError;
}

/** `mended` is the answer as the user has changed it so far. */
export type Unreadable = Schemas["GenerationUnreadable"] & { mended?: string };

const SUNDAY = 6;
const NO_GUIDANCE = DAYS.map(() => "");

export class Assistant {
  readonly action = signal<Action>("rewrite");
  readonly perDay = signal(false);
  readonly guidance;
  readonly dayGuidance;
  readonly model = signal<string>();

  readonly job = signal<Job>();
  readonly outcome = signal<Outcome>();
  readonly unreadable;
  /** The days are about to be replaced, so an edit to them would be lost. */
  readonly locked = computed(() => !!this.job.value && this.job.value.writes !== "summary");
  readonly hasModel = computed(() => this.state.saved.value.models.length > 0);

  private request?: AbortController;
  /** The latest, which a week that broke off goes on with. */
  private order?: Order;

  /** What is typed outlasts Back and a reload, as the draft does. */
  constructor(private readonly state: DraftState) {
    const name = `schedule.${state.characterId}`;
    this.guidance = stored(`${name}.guidance`, "");
    this.dayGuidance = stored(`${name}.dayGuidance`, NO_GUIDANCE);
    this.unreadable = stored<Unreadable | undefined>(`${name}.answer`, undefined);
  }

  forgetTyped(): void {
    this.guidance.value = "";
    this.dayGuidance.value = NO_GUIDANCE;
    this.unreadable.value = undefined;
  }

  writeWeek(): Promise<void> {
    return this.generate({
      action: this.action.value,
      guidance: this.guidance.value,
      day_guidance: this.dayGuidance.value,
      per_day: this.perDay.value,
    });
  }

  writeDay(day: number): Promise<void> {
    return this.generate({ action: "rewrite", day, guidance: this.dayGuidance.value[day] });
  }

  /** The rest of a week that broke off, with the model and the guidance as they now stand. */
  writeFrom(from_day: number): Promise<void> {
    return this.generate({
      action: this.order?.action ?? this.action.value,
      guidance: this.guidance.value,
      day_guidance: this.dayGuidance.value,
      per_day: true,
      from_day,
    });
  }

  /** Needs no model. */
  repair(): Promise<void> {
    return this.generate({ action: "repair" });
  }

  summarise(): Promise<void> {
    return this.run({ writes: "summary" }, async (signal) => {
      const written = await this.state.server.summarise(this.state.draft.value, this.model.value, signal);
      this.state.edit({ summary: written.summary, summary_at: written.summary_at, summary_of: written.summary_of });
    });
  }

  /** Takes an answer that was mended by hand, and goes on to any days that were still to be asked for. */
  acceptMended(mended: Schemas["Drafted"], day: number | null): void {
    this.unreadable.value = undefined;
    this.accept(mended, true);
    if (this.order?.per_day && day !== null && day < SUNDAY) this.writeFrom(day + 1);
  }

  stop(): void {
    this.request?.abort();
  }

  private accept({ draft, notes }: Schemas["Drafted"], resumed: boolean): void {
    const before = this.state.draft.value;
    this.state.replace({ days: draft.days });
    const changed = resumed || this.state.draft.value !== before;
    this.outcome.value = { type: "drafted", notes, changed, action: this.order?.action };
  }

  private generate(order: Order): Promise<void> {
    const job: Job = { writes: order.day === undefined ? "week" : "day", day: order.day };
    return this.run(job, async (signal) => {
      this.order = order;
      let day = order.from_day ?? 0;
      let days = this.state.days.value;
      const breakOff = (error?: ApiError) => {
        this.state.replace({ days });
        this.outcome.value = { type: "unfinished", day, error };
      };

      const events = this.state.server.generate(this.state.draft.value, { ...order, model: this.model.value }, signal);
      try {
        for await (const event of events) {
          if (event.type === "progress") {
            this.job.value = { ...job, done: event.done, total: event.total, day: event.day ?? job.day };
            if (event.draft) [day, days] = [event.done, event.draft.days];
          } else if (event.type === "draft") {
            this.accept(event, !!order.from_day);
          } else if (event.type === "unreadable") {
            if (day > 0) breakOff();
            this.unreadable.value = event;
          } else {
            throw new ApiError(event.message, 502, { field: null, cause: event.cause });
          }
        }
      } catch (error) {
        if (signal.aborted ? !order.from_day : day === 0) throw error;
        if (signal.aborted) this.outcome.value = { type: "unfinished", day: order.from_day ?? 0 };
        else breakOff(error as ApiError);
      }
    });
  }

  private async run(job: Job, work: (signal: AbortSignal) => Promise<void>): Promise<void> {
    if (this.job.value) return;
    this.request = new AbortController();
    this.job.value = job;
    this.outcome.value = undefined;
    try {
      await work(this.request.signal);
    } catch (error) {
      this.outcome.value = this.request.signal.aborted
        ? { type: "stopped" }
        : { type: "failed", error: error as ApiError };
    } finally {
      this.job.value = undefined;
    }
  }
}

/** What every part of the editor is given. */
export interface Parts {
  state: DraftState;
  assistant: Assistant;
}
