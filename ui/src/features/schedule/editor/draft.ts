/** The draft in hand: its history, the block that is selected, and what the server makes of it. */
import { batch, computed, signal } from "@preact/signals";
import type { Schemas } from "@/api/client";
import { scheduleOf } from "@/features/schedule/editor/requests";
import { type Block, type Change, type Slot, type Week, wallClock } from "@/features/schedule/editor/week";
import { keptEdits } from "@/lib/draft";
import { now } from "@/lib/time";

type Draft = Schemas["Draft"];

export type Tab = "days" | "ai" | "tuning" | "profile";

/** Edits that follow one another with the same gesture, such as a drag or typing in one field, are undone as one. */
type Gesture = string | symbol;

/** What outlasts Back and a reload. `version` is that of the saved schedule which the draft began as. */
interface Kept {
  draft: Draft;
  version: number;
}

/** Text that its field could not read. `slot` is the block that it is a time of; with none, it is a tuning. */
interface Typo {
  text: string;
  slot?: Slot;
}

const UNDO_STEPS = 200;

const same = (one: Draft, other: Draft) => JSON.stringify(one) === JSON.stringify(other);

export class DraftState {
  readonly server;
  readonly saved;
  readonly draft = computed((): Draft => this.kept.value.draft ?? this.saved.value.draft);
  readonly past = signal<Draft[]>([]);
  readonly future = signal<Draft[]>([]);
  readonly days = computed(() => this.draft.value.days);
  readonly empty = computed(() => this.days.value.every((blocks) => blocks.length === 0));
  readonly unsaved = computed(() => !same(this.draft.value, this.saved.value.draft));
  /** The version that a save expects to replace. */
  readonly version = computed(
    () => (this.unsaved.value ? this.kept.value.version : undefined) ?? this.saved.value.version,
  );
  /** By field. Each stays in its field, out of the draft, and holds up Save schedule. */
  readonly typos = signal<Record<string, Typo>>({});

  /** The server's last word, with the days that it was about: it trails the draft by a moment. */
  readonly checked = signal<Schemas["DraftCheck"] & { days: Week }>();
  /** An empty week is one long gap, which nobody needs pointing out. */
  readonly faults = computed(() => (this.empty.value ? [] : (this.checked.value?.faults ?? [])));

  readonly tab;
  readonly openDay;
  readonly advancedOpen = signal(false);
  readonly selected = signal<Slot>();
  /** Asks the selected block's row to come into view, and perhaps to take the keyboard. */
  readonly summons = signal<"show" | "focus">();

  private readonly kept;
  private gesture?: Gesture;

  constructor(
    readonly characterId: number,
    saved: Schemas["SavedSchedule"],
    chatId?: number,
  ) {
    this.server = scheduleOf(characterId, chatId);
    this.saved = signal(saved);
    this.kept = keptEdits<Kept>(`schedule.${characterId}`);
    this.tab = signal<Tab>(this.empty.peek() ? "ai" : "days");
    this.openDay = signal<number | undefined>(wallClock(now.peek(), saved.zone).day);
  }

  edit(changes: Partial<Draft>, gesture?: Gesture): void {
    const next = { ...this.draft.value, ...changes };
    if (same(next, this.draft.value)) return;
    batch(() => {
      if (!gesture || gesture !== this.gesture)
        this.past.value = [...this.past.value, this.draft.value].slice(-UNDO_STEPS);
      this.gesture = gesture;
      this.future.value = [];
      this.keep(next);
    });
  }

  /** For edits after which the selection would point at some other block. */
  replace(changes: Partial<Draft>): void {
    this.selected.value = undefined;
    this.dropTypos((_, typo) => !!typo.slot || !!changes.tuning);
    this.edit(changes);
  }

  /** Takes in what was saved elsewhere. An unsaved draft stays on top of it. */
  async reread(): Promise<void> {
    const saved = await this.server.load();
    if (JSON.stringify(saved) !== JSON.stringify(this.saved.value)) this.saved.value = saved;
    // A save whose answer was lost must not come back as a draft after the next change.
    if (!this.unsaved.value) this.discard();
  }

  /** Back to what is saved. */
  discard(): void {
    this.kept.value = {};
  }

  /** With no `typo`, the field is right again. */
  setTypo(field: string, typo?: Typo): void {
    if (typo) this.typos.value = { ...this.typos.value, [field]: typo };
    else this.dropTypos((name) => name === field);
  }

  /** Brings a field with a typo into view. Says whether there is one. */
  revealTypo(): boolean {
    const [typo] = Object.values(this.typos.value);
    if (typo?.slot) {
      this.selected.value = typo.slot;
      this.reveal("focus");
    } else if (typo) {
      this.tab.value = "tuning";
      this.advancedOpen.value = true;
    }
    return !!typo;
  }

  tune(changes: Partial<Schemas["DraftTuning"]>, gesture?: Gesture): void {
    this.edit({ tuning: { ...this.draft.value.tuning, ...changes } }, gesture);
  }

  place({ days, slot }: Change, gesture?: Gesture): void {
    batch(() => {
      this.dropTypos((_, typo) => !!typo.slot);
      this.edit({ days }, gesture);
      this.selected.value = slot;
    });
  }

  editBlock({ day, index }: Slot, changes: Partial<Block>, gesture?: Gesture): void {
    const blocks = (this.days.value[day] ?? []).map((block, at) => (at === index ? { ...block, ...changes } : block));
    this.edit({ days: this.days.value.with(day, blocks) }, gesture);
  }

  deleteBlock({ day, index }: Slot): void {
    this.replace({ days: this.days.value.with(day, (this.days.value[day] ?? []).toSpliced(index, 1)) });
  }

  /** Opens the row of the selected block. */
  reveal(how: "show" | "focus"): void {
    batch(() => {
      this.tab.value = "days";
      this.openDay.value = this.selected.value?.day;
      this.summons.value = how;
    });
  }

  undo(): void {
    this.travel(this.past, this.future);
  }

  redo(): void {
    this.travel(this.future, this.past);
  }

  /** Takes back a gesture that is under way, as if it had never begun. */
  abandon(gesture: Gesture): void {
    if (gesture !== this.gesture) return;
    this.undo();
    this.future.value = [];
  }

  /** What the server takes a block for. One that has just moved keeps the guess for its like until the next check. */
  guess({ day, index }: Slot, block: Block): Block["kind"] {
    const { days = [], guesses = [] } = this.checked.value ?? {};
    const alike = (other?: Block) =>
      other?.status === block.status && (other.activity === block.activity || other.start === block.start);
    return alike(days[day]?.[index]) ? guesses[day]?.[index] : guesses.flat()[days.flat().findIndex(alike)];
  }

  /** The colour that a block is drawn in. */
  shade(slot: Slot, block: Block): Block["status"] | "sleep" {
    return (block.kind ?? this.guess(slot, block)) === "sleep" ? "sleep" : block.status;
  }

  private keep(draft: Draft): void {
    this.kept.value = same(draft, this.saved.value.draft) ? {} : { draft, version: this.version.value };
  }

  private dropTypos(dropped: (field: string, typo: Typo) => boolean): void {
    const all = Object.entries(this.typos.value);
    const left = all.filter(([field, typo]) => !dropped(field, typo));
    if (left.length < all.length) this.typos.value = Object.fromEntries(left);
  }

  private travel(from: typeof this.past, to: typeof this.past): void {
    const draft = from.value.at(-1);
    if (!draft) return;
    batch(() => {
      from.value = from.value.slice(0, -1);
      to.value = [...to.value, this.draft.value];
      this.keep(draft);
      this.typos.value = {};
      this.selected.value = undefined;
      this.gesture = undefined;
    });
  }
}
