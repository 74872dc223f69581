import { catalogue } from "@/i18n";

export const t = catalogue({
  title: ["Chat in the app you already use", "쓰던 앱에서 대화하기", "在你常用的应用里聊天"],
  hint: [
    "Its prompts and presets stay as they are. Dayloom adds the character's day, their memory and their check-ins, and passes each request on to its own chat model.",
    "그 앱의 프롬프트와 프리셋은 그대로예요. Dayloom이 캐릭터의 하루와 기억, 안부 연락을 더해서 여기에 설정된 채팅 모델로 요청을 넘겨요.",
    "它的提示词和预设保持不变。Dayloom 会加上角色的日常、记忆和主动消息，再把每个请求转给这里设置的聊天模型。",
  ],
  app: ["App", "앱", "应用"],
  otherApp: ["Another app", "다른 앱", "其他应用"],
  install: [
    "In SillyTavern, open Extensions, press Install extension, and paste this.",
    "SillyTavern에서 확장(Extensions)을 열고 확장 설치를 누른 뒤 이 주소를 붙여 넣으세요.",
    "在 SillyTavern 中打开“扩展”，点击“安装扩展”，粘贴这个地址。",
  ],
  extension: ["Extension's address", "확장 주소", "扩展地址"],
  makeTavernKey: [
    "Make a key for your SillyTavern.",
    "내 SillyTavern에 쓸 키를 만드세요.",
    "为你的 SillyTavern 创建密钥。",
  ],
  makeOtherKey: ["Make a key for the app.", "앱에 쓸 키를 만드세요.", "为这个应用创建密钥。"],
  origin: ["SillyTavern's address", "SillyTavern 주소", "SillyTavern 地址"],
  originHint: [
    "As your browser shows it. No other site's pages can use the key.",
    "브라우저에 보이는 그대로 적으세요. 다른 사이트의 페이지는 이 키를 쓸 수 없어요.",
    "与浏览器中显示的一致。其他网站的页面无法使用这个密钥。",
  ],
  otherOrigin: ["Its address (optional)", "앱 주소 (선택)", "应用的地址（可选）"],
  otherOriginHint: [
    "Only for an app that calls from its page in your browser. No other site's pages can use the key.",
    "브라우저의 페이지에서 직접 요청하는 앱에만 필요해요. 다른 사이트의 페이지는 이 키를 쓸 수 없어요.",
    "仅当应用从浏览器页面直接发出请求时才需要。其他网站的页面无法使用这个密钥。",
  ],
  makeKey: ["Make a key", "키 만들기", "创建密钥"],
  connectTavern: [
    "Under Extensions > Dayloom, paste the address and the key, and press Connect.",
    "확장 > Dayloom에 주소와 키를 붙여 넣고 연결을 누르세요.",
    "在“扩展 > Dayloom”中粘贴地址和密钥，然后点击“连接”。",
  ],
  connectOther: [
    "In the app, choose an OpenAI-compatible service, and give it the address and the key.",
    "앱에서 OpenAI 호환 서비스를 고르고 주소와 키를 넣으세요.",
    "在应用中选择 OpenAI 兼容服务，填入地址和密钥。",
  ],
  address: ["Dayloom's address", "Dayloom 주소", "Dayloom 地址"],
  key: ["Key", "키", "密钥"],
  keyHint: [
    "It is shown only now. It is an API token, and opens all that you have here.",
    "지금만 볼 수 있어요. API 토큰이라서 여기 있는 내 모든 것에 접근할 수 있어요.",
    "只显示这一次。它是 API 令牌，可以访问你在这里的全部内容。",
  ],
  chatTavern: [
    "Open a character's chat there, press the button in that panel that gives them a life, and write to them.",
    "거기서 캐릭터와의 채팅을 열고, 같은 패널의 일상 만들어 주기 버튼을 누른 뒤 말을 걸어 보세요.",
    "在那里打开一个角色的聊天，点击同一面板中让角色拥有生活的按钮，然后给对方发消息。",
  ],
  chatOther: [
    "Choose one of your characters as the model, and write to them. Check-ins come here, by notification or by a bot.",
    "모델로 내 캐릭터 중 하나를 고르고 말을 걸어 보세요. 안부 연락은 여기로, 또는 알림이나 봇으로 와요.",
    "选择你的一个角色作为模型，然后给对方发消息。主动消息会发到这里，或通过通知、机器人送达。",
  ],
  copy: ["Copy: {label}", "복사: {label}", "复制：{label}"],
  keys: ["Your apps", "내 앱", "我的应用"],
  keysHint: [
    "To disconnect one, revoke its token under Data and access.",
    "연결을 끊으려면 데이터와 접근에서 그 토큰을 폐기하세요.",
    "要断开连接，请在“数据与访问”中撤销对应的令牌。",
  ],
  waiting: ["Waiting for its first request…", "첫 요청을 기다리는 중…", "正在等待它的第一个请求…"],
  arrived: ["Connected. First request: {when}", "연결됐어요. 첫 요청: {when}", "已连接。第一个请求：{when}"],
});
