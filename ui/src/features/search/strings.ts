import { catalogue } from "@/i18n";

export const t = catalogue({
  title: ["Search messages", "메시지 검색", "搜索消息"],
  inChat: ["Search this chat", "이 채팅에서 검색", "搜索此聊天"],
  inMessages: ["Search messages for “{words}”", "메시지에서 “{words}” 검색", "在消息中搜索“{words}”"],
  where: ["Where to search", "검색할 곳", "搜索范围"],
  allChats: ["All chats", "모든 채팅", "所有聊天"],
  start: ["Find a message", "메시지 찾기", "查找消息"],
  startHint: [
    "Type a word, the start of one, or an emoji. Put a phrase in quotes. Pictures and voice notes are found by what is in them.",
    "단어나 그 일부, 이모지를 입력하세요. 문구는 따옴표로 묶으세요. 사진과 음성 메시지는 내용으로 찾을 수 있어요.",
    "输入字、词或表情符号，短语可以加引号。图片和语音也能按内容查找。",
  ],
  none: ["No message has these words", "이 단어가 들어간 메시지가 없어요", "没有包含这些词的消息"],
  noneHint: ["Try fewer words, or shorter ones.", "단어를 줄이거나 더 짧게 입력해 보세요.", "试试更少或更短的词。"],
  results: ["Results", "검색 결과", "搜索结果"],
  count: ["{count} message|{count} messages", "메시지 {count}개", "{count} 条消息"],
  countSoFar: ["The newest {count} messages", "최근 메시지 {count}개", "最近的 {count} 条消息"],
  more: ["Show older results", "이전 결과 더 보기", "显示更早的结果"],
  you: ["You", "나", "你"],
  picture: ["Photo", "사진", "图片"],
  voice: ["Voice note", "음성 메시지", "语音"],
  sticker: ["Sticker", "스티커", "贴纸"],
});
