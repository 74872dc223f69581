import { catalogue } from "@/i18n";

export const t = catalogue({
  chats: ["Chats", "채팅", "聊天"],
  search: ["Search chats", "채팅 검색", "搜索聊天"],
  newChat: ["New chat", "새 채팅", "新建聊天"],
  none: ["No chats yet", "아직 채팅이 없어요", "还没有聊天"],
  noneHint: ["Pick a character and say hello.", "캐릭터를 골라 인사해 보세요.", "选一个角色，打个招呼吧。"],
  unread: ["{count} unread", "안 읽은 메시지 {count}개", "{count} 条未读"],
  typing: ["typing…", "입력 중…", "正在输入…"],
  you: ["You", "나", "你"],
  failed: ["Could not reply", "답장 실패", "回复失败"],
  unsent: ["Your message was not sent", "메시지를 보내지 못했어요", "你的消息未发送"],
  draft: ["Draft:", "작성 중:", "草稿："],
  stopped: ["Reply stopped", "답장 중지됨", "回复已停止"],
  muted: ["Muted", "음소거", "已静音"],
  around: ["{online} of {count} online", "{count}명 중 {online}명 온라인", "{online}/{count} 人在线"],

  who: [
    "Choose one character, or several for a group.",
    "한 명을 고르세요. 여럿을 고르면 그룹이 돼요.",
    "选择一个角色；选择多个即为群组。",
  ],
  searchCharacters: ["Search characters", "캐릭터 검색", "搜索角色"],
  chosen: ["{count} chosen", "{count}명 선택", "已选 {count} 个"],
  groupName: ["Group name", "그룹 이름", "群组名称"],
  generateSchedules: ["Generate Schedules", "일정 생성", "生成日程"],
  generateSchedulesHint: [
    "Follow their weekly routines. Missing ones are made only when you press Generate.",
    "주간 일과를 따라요. 없는 일과는 ‘생성’을 눌러야 만들어져요.",
    "遵循角色的每周作息。缺少的作息只在你点击“生成”后才会创建。",
  ],
  greeting: ["Greeting", "첫인사", "开场白"],
  firstGreeting: ["First message", "첫 메시지", "默认开场白"],
  alternateGreeting: ["Alternate greeting {number}", "다른 첫인사 {number}", "备选开场白 {number}"],
  noGreeting: ["No greeting: you write first.", "첫인사가 없어요. 먼저 말을 걸어 보세요.", "没有开场白，由你先开口。"],
  start: ["Start chat", "채팅 시작", "开始聊天"],
  importChat: ["Import a SillyTavern chat", "SillyTavern 채팅 가져오기", "导入 SillyTavern 聊天"],
});
