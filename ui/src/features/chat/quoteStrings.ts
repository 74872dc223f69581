import { catalogue } from "@/i18n";

export const t = catalogue({
  reply: ["Reply", "답장", "回复"],
  replyingTo: ["Replying to {name}", "{name}에게 답장", "回复 {name}"],
  inReplyTo: ["In reply to", "답장한 메시지", "回复的消息"],
  cancelReply: ["Cancel the reply", "답장 취소", "取消回复"],
  goTo: ["Go to this message", "이 메시지로 이동", "跳到这条消息"],
  unavailable: ["This message is no longer available", "더 이상 볼 수 없는 메시지예요", "这条消息已无法查看"],
  deletedMeanwhile: [
    "The message you were replying to was deleted. Your draft is kept.",
    "답장하려던 메시지가 삭제됐어요. 쓰던 글은 그대로 있어요.",
    "你要回复的消息已被删除，草稿仍然保留。",
  ],
  picture: ["Photo", "사진", "图片"],
  voice: ["Voice note", "음성 메시지", "语音"],
  sticker: ["Sticker", "스티커", "贴纸"],
});
