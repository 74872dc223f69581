import { catalogue } from "@/i18n";

export const t = catalogue({
  samplers: ["Samplers", "샘플러", "采样参数"],
  samplersHint: [
    "For this model's replies and check-ins. Leave a field empty for the usual value. Test says if the server refuses one.",
    "이 모델의 답장과 먼저 보내는 메시지에 적용돼요. 비워 두면 기본값을 써요. 서버가 거부하는 항목은 테스트에서 알려 줘요.",
    "用于这个模型的回复和主动消息。留空则用默认值。服务器不接受哪一项，测试时会指出。",
  ],
  set: ["{count} set", "{count}개 설정됨", "已设 {count} 项"],
  temperature: ["Temperature", "온도", "温度"],
  top_p: ["Top P", "Top P", "Top P"],
  top_k: ["Top K", "Top K", "Top K"],
  min_p: ["Min P", "Min P", "Min P"],
  frequency_penalty: ["Frequency penalty", "빈도 페널티", "频率惩罚"],
  presence_penalty: ["Presence penalty", "존재 페널티", "存在惩罚"],
  repetition_penalty: ["Repetition penalty", "반복 페널티", "重复惩罚"],
  max_reply_tokens: ["Reply length (tokens)", "답장 길이(토큰)", "回复长度（token）"],
  stop: ["Stop strings", "중단 문자열", "停止字符串"],
  stopHint: [
    "One on each line. Write \\n for a line break.",
    "한 줄에 하나씩 적어요. 줄바꿈은 \\n으로 써요.",
    "每行一个。换行写作 \\n。",
  ],
  extra_body: ["Extra fields", "추가 필드", "附加字段"],
  extraHint: [
    "A JSON object, added to every request's body. It is shown here, so put no secret in it.",
    "모든 요청 본문에 더할 JSON 객체예요. 여기에 그대로 보이니 비밀 값은 넣지 마세요.",
    "一个 JSON 对象，会加入每个请求的正文。内容会显示在这里，请勿填入机密。",
  ],
  prices: ["Prices", "가격", "价格"],
  pricesHint: [
    "US dollars for a million tokens, for the Usage page. Well-known services need none. For a free one, give 0.",
    "100만 토큰당 미국 달러로, 사용량 페이지에 쓰여요. 잘 알려진 서비스는 적지 않아도 돼요. 무료라면 0을 적으세요.",
    "每百万 token 的美元价格，用于用量页面。常见服务无需填写。免费的填 0。",
  ],
  input_price: ["Input", "입력", "输入"],
  cached_input_price: ["Cached input", "캐시된 입력", "缓存的输入"],
  output_price: ["Output", "출력", "输出"],
});
