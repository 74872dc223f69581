import { catalogue } from "@/i18n";

export const t = catalogue({
  period: ["Period", "기간", "时段"],
  days: ["{count} days", "{count}일", "{count} 天"],
  none: ["No model calls in this period", "이 기간에는 모델 호출이 없어요", "这段时间没有模型调用"],
  noneHint: [
    "Write to a character, and what it uses shows here.",
    "캐릭터에게 메시지를 보내면 사용량이 여기에 나와요.",
    "给角色发条消息，用量就会显示在这里。",
  ],
  by: ["By", "기준", "分组"],
  day: ["Day", "날짜", "日期"],
  character: ["Character", "캐릭터", "角色"],
  task: ["Task", "작업", "任务"],
  model: ["Model", "모델", "模型"],
  show: ["Show", "표시", "显示"],
  tokens: ["Tokens", "토큰", "Token"],
  calls: ["Calls", "호출", "调用"],
  cost: ["Cost", "비용", "费用"],
  input: ["Input", "입력", "输入"],
  output: ["Output", "출력", "输出"],
  cachedShare: ["Cached", "캐시", "缓存"],
  fromCache: ["Input from cache", "캐시에서 읽은 입력", "来自缓存的输入"],
  cached: ["Cached input", "캐시된 입력", "缓存的输入"],
  fresh: ["Other input", "그 밖의 입력", "其他输入"],
  answered: ["Answered", "응답함", "已回答"],
  failed: ["Failed or called off", "실패 또는 취소", "失败或取消"],
  someFailed: ["{count} failed", "{count}회 실패", "{count} 次失败"],
  total: ["Total", "합계", "合计"],
  nobody: ["Deleted or none", "삭제됨 또는 없음", "已删除或无"],
  noModel: ["None named", "이름 없음", "未记录"],
  chart: ["Bar chart. {measure}, by: {cut}.", "막대 그래프. {cut}별 {measure}.", "条形图。按{cut}显示{measure}。"],
  most: ["Most: {name}, {value}", "최대: {name}, {value}", "最高：{name}，{value}"],
  table: ["Usage table: {cut}", "{cut}별 사용량 표", "按{cut}的用量表"],
  noTokens: [
    "The server counted no tokens for these calls.",
    "서버가 이 호출들의 토큰을 세지 않았어요.",
    "服务器没有统计这些调用的 token。",
  ],
  noPrice: ["No price", "가격 없음", "无价格"],
  nothingPriced: [
    "Nothing with a price has been spent in this period.",
    "이 기간에는 가격이 있는 지출이 없어요.",
    "这段时间没有可计价的支出。",
  ],
  estimate: [
    "Cost is an estimate: your provider's bill has the last word.",
    "비용은 추정치예요. 정확한 금액은 제공자의 청구서를 보세요.",
    "费用为估算值，请以服务商的账单为准。",
  ],
  unpriced: [
    "{count} call has no price, and is not in the cost or its limit.|{count} calls have no price, and are not in the cost or its limit.",
    "호출 {count}회는 가격을 몰라 비용과 비용 한도에 들어가지 않아요.",
    "有 {count} 次调用没有价格，未计入费用及费用上限。",
  ],
  givePrices: ["Give a model's prices", "모델 가격 입력하기", "填写模型价格"],

  limit: ["Monthly limit", "월 한도", "每月上限"],
  limitHint: [
    "Every call counts. At either limit, check-ins, notes and planning stop until next month. Replies and promised messages still come.",
    "모든 호출이 합산돼요. 어느 한도든 닿으면 다음 달까지 먼저 연락, 메모, 계획이 멈춰요. 답장과 약속한 메시지는 계속 와요.",
    "所有调用都计入。达到任一上限后，主动联系、笔记和日程规划会暂停到下个月。回复和约定的消息照常发送。",
  ],
  monthly_cost_limit: ["US dollars a month", "월 미국 달러", "每月美元"],
  monthly_token_limit: ["Tokens a month", "월 토큰", "每月 token"],
  noLimit: ["No limit", "한도 없음", "不限"],
  soFar: ["{used} so far this month", "이번 달 현재 {used}", "本月已用 {used}"],
  usedOf: ["{used} of {limit} this month", "이번 달 {limit} 중 {used}", "本月已用 {used} / {limit}"],
  reached: [
    "Your monthly limit is reached. Check-ins, notes and planning wait until {day}, or until you raise it below. Replies still come.",
    "월 한도에 닿았어요. 먼저 연락, 메모, 계획은 {day}까지, 또는 아래에서 한도를 올릴 때까지 기다려요. 답장은 계속 와요.",
    "已达到每月上限。主动联系、笔记和日程规划会暂停到{day}，或在下方调高上限后恢复。回复照常发送。",
  ],
});

const TASKS = {
  reply: ["Replies", "답장", "回复"],
  check_in: ["Check-ins", "먼저 연락", "主动联系"],
  direction: ["The day's theme", "하루의 주제", "当天主题"],
  activity: ["Activities", "활동", "活动"],
  backfill: ["Catching up", "빈 시간 채우기", "补写空白"],
  episode: ["Episodes", "에피소드", "片段"],
  notes: ["Notes", "메모", "笔记"],
  week: ["Routines", "일과", "作息"],
  week_summary: ["Routine summaries", "일과 요약", "作息摘要"],
  vision: ["Pictures", "사진", "图片"],
  transcription: ["Voice notes", "음성 메시지", "语音消息"],
} as const;
const tasks = catalogue(TASKS);

export const taskName = (task: string) => (Object.hasOwn(TASKS, task) ? tasks(task as keyof typeof TASKS) : task);
