/** The larger features, each fetched when first shown. */
import { lazy } from "@/lib/lazy";

export const ScheduleManager = lazy(async () => (await import("@/features/schedule")).ScheduleManager);
export const ScheduleEditor = lazy(async () => (await import("@/features/schedule")).ScheduleEditor);
export const ChatSchedules = lazy(async () => (await import("@/features/schedule")).ChatSchedules);
export const ChannelSettings = lazy(async () => (await import("@/features/channels")).ChannelSettings);
export const Today = lazy(async () => (await import("@/features/life")).Today);
export const Diary = lazy(async () => (await import("@/features/life")).Diary);
export const Story = lazy(async () => (await import("@/features/life")).Story);
export const Memory = lazy(async () => (await import("@/features/life")).Memory);
export const ReadingOffer = lazy(async () => (await import("@/features/life")).ReadingOffer);
export const NotificationSettings = lazy(async () => (await import("@/features/push")).NotificationSettings);
export const StickerSet = lazy(async () => (await import("@/features/files/StickerSet")).StickerSet);
export const UsagePage = lazy(async () => (await import("@/features/usage")).UsagePage);
export const ConnectApp = lazy(async () => (await import("@/features/apps")).ConnectApp);
