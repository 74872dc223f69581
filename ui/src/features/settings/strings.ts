import { catalogue } from "@/i18n";

export const t = catalogue({
  settings: ["Settings", "설정", "设置"],
  you: ["You", "나", "我"],
  models: ["Models", "모델", "模型"],
  usage: ["Usage", "사용량", "用量"],
  life: ["Life and pace", "생활과 속도", "生活与节奏"],
  notifications: ["Notifications", "알림", "通知"],
  channels: ["Channels", "채널", "渠道"],
  apps: ["Connect another app", "다른 앱 연결", "连接其他应用"],
  data: ["Data and access", "데이터와 접근", "数据与访问"],

  appearance: ["Language and look", "언어와 화면", "语言与外观"],
  theme: ["Theme", "테마", "主题"],
  system: ["Automatic", "자동", "跟随系统"],
  light: ["Light", "밝게", "浅色"],
  dark: ["Dark", "어둡게", "深色"],
  yourTime: ["Your time", "내 시간", "你的时间"],
  attention: ["Attention budget", "알림 예산", "注意力预算"],
  attentionHint: [
    "Limits check-ins over all your chats. Replies are never held.",
    "모든 채팅의 안부 연락을 합쳐서 제한해요. 답장은 막지 않아요.",
    "限制所有聊天的主动消息总量，回复不受影响。",
  ],
  dailyLimit: ["Check-ins a day", "하루 안부 연락 수", "每天主动消息数"],
  dailyLimitHint: [
    "{used} so far today. Empty means no limit.",
    "오늘 {used}번. 비워 두면 제한이 없어요.",
    "今天已有 {used} 条。留空表示不限。",
  ],
  spacing: ["Minutes between chats", "채팅 사이 간격 (분)", "不同聊天间隔（分钟）"],
  spacingHint: ["0 switches it off.", "0이면 꺼져요.", "填 0 表示关闭。"],
  callBudget: ["Model calls in the background", "백그라운드 모델 호출", "后台模型调用"],
  callBudgetHint: [
    "When the day’s budget is spent, check-ins wait and life follows the routine.",
    "하루 예산을 다 쓰면 안부 연락은 기다리고, 생활은 일과를 따라요.",
    "当天预算用完后，主动消息会暂缓，生活按作息进行。",
  ],
  callsUsed: ["{used} of {limit} used today", "오늘 {limit}번 중 {used}번 사용", "今天已用 {used}/{limit} 次"],

  lifeHint: [
    "Saved to config.toml and applied at once. Empty a field to get its default back.",
    "config.toml에 저장되고 바로 적용돼요. 칸을 비우면 기본값으로 돌아가요.",
    "保存到 config.toml 并立即生效。清空某一项即可恢复默认值。",
  ],
  range: ["{min}–{max}, default {usual}", "{min}–{max}, 기본값 {usual}", "{min}–{max}，默认 {usual}"],
  fromEnvironment: ["Set by an environment variable.", "환경 변수로 설정되어 있어요.", "由环境变量设定。"],
  energyHint: [
    "Off, characters never tire and never sleep.",
    "끄면 캐릭터가 지치지도 자지도 않아요.",
    "关闭后，角色不会疲倦，也不会睡觉。",
  ],
  systemPromptHint: [
    "Replaces the built-in opening of each prompt. {macro} stands for that.",
    "프롬프트의 기본 도입부를 대신해요. {macro}는 기본 도입부를 뜻해요.",
    "替换每段提示词的内置开头，{macro} 代表内置内容。",
  ],

  tokens: ["API tokens", "API 토큰", "API 令牌"],
  tokensHint: [
    "A token lets a program act as you.",
    "토큰이 있으면 프로그램이 나를 대신할 수 있어요.",
    "持有令牌的程序可以代表你操作。",
  ],
  apiDocs: ["API reference", "API 문서", "API 文档"],
  tokenName: ["Name of a new token", "새 토큰 이름", "新令牌的名称"],
  createToken: ["Create token", "토큰 만들기", "创建令牌"],
  newToken: ["Your new token", "새 토큰", "你的新令牌"],
  newTokenHint: [
    "Copy it now. It is shown only this once.",
    "지금 복사하세요. 이번 한 번만 보여요.",
    "请立即复制，它只显示这一次。",
  ],
  revoke: ["Revoke", "폐기", "撤销"],
  revokeNamed: ["Revoke {name}", "{name} 폐기", "撤销 {name}"],
  revokeBody: [
    "Programs that use it stop working at once.",
    "이 토큰을 쓰는 프로그램이 바로 멈춰요.",
    "使用它的程序将立即失效。",
  ],
  signOut: ["Sign out", "로그아웃", "退出登录"],
});
