import { catalogue } from "@/i18n";

export const t = catalogue({
  title: ["Voice notes", "음성 메시지", "语音消息"],
  hint: [
    "A character gets a voice note as text. Choose what writes it down.",
    "캐릭터는 음성 메시지를 글로 받아요. 무엇으로 받아 적을지 골라 주세요.",
    "角色收到的是语音转成的文字。请选择由什么来转写。",
  ],
  fromEnvironment: ["This is set by the environment.", "환경 변수로 정해져 있어요.", "此项由环境变量设定。"],
  whisper: ["Whisper, on this computer", "이 컴퓨터의 Whisper", "这台电脑上的 Whisper"],
  useWhisper: ["Use Whisper on this computer", "이 컴퓨터에서 Whisper 사용", "在这台电脑上使用 Whisper"],
  whisperHint: [
    "Downloads Whisper ({size}) from Hugging Face, and the libraries that run it. No recording leaves this computer.",
    "Hugging Face에서 Whisper({size})를 받고, 실행에 필요한 라이브러리를 설치해요. 녹음은 이 컴퓨터 밖으로 나가지 않아요.",
    "从 Hugging Face 下载 Whisper（{size}），并安装运行所需的库。录音不会离开这台电脑。",
  ],
  downloaded: [
    "It is downloaded. No recording leaves this computer.",
    "이미 받아 두었어요. 녹음은 이 컴퓨터 밖으로 나가지 않아요.",
    "已下载。录音不会离开这台电脑。",
  ],
  downloading: [
    "Downloading Whisper: {done} of {total}",
    "Whisper 받는 중: {total} 중 {done}",
    "正在下载 Whisper：{done} / {total}",
  ],
  preparing: ["Preparing Whisper", "Whisper 준비 중", "正在准备 Whisper"],
  notInstalled: ["Whisper is not installed.", "Whisper가 설치되어 있지 않아요.", "Whisper 尚未安装。"],
  stop: ["Stop", "중지", "停止"],
  turnOff: ["Turn off", "끄기", "关闭"],
  forget: ["Remove the service {name}", "{name} 서비스 제거", "移除服务 {name}"],
  forgetBody: [
    "Only voice notes use it, so its address and key are forgotten.",
    "음성 메시지에만 쓰는 서비스라서 주소와 키가 삭제돼요.",
    "它只用于语音消息，因此其地址和密钥将被删除。",
  ],
  remove: ["Remove Whisper", "Whisper 제거", "移除 Whisper"],
  removeBody: [
    "What was downloaded for it is deleted from this computer, for every Dayloom on it. Voice notes and their transcripts stay.",
    "받아 둔 파일이 이 컴퓨터에서 삭제되고, 같은 컴퓨터의 다른 Dayloom에도 적용돼요. 음성 메시지와 받아 적은 글은 그대로 남아요.",
    "为它下载的文件将从这台电脑上删除，对这台电脑上的所有 Dayloom 生效。语音消息及其文字会保留。",
  ],
  test: ["Test with a recording", "녹음으로 테스트", "用录音测试"],
  heard: [
    "It works. In {seconds} s it heard: {words}",
    "잘 작동해요. {seconds}초 만에 이렇게 들었어요: {words}",
    "运行正常。用时 {seconds} 秒，听到：{words}",
  ],
  language: ["Language spoken", "말하는 언어", "所说的语言"],
  languageHint: [
    "For everyone on this server. Naming it is quicker, and surer for short notes.",
    "이 서버의 모든 사용자에게 적용돼요. 정해 두면 더 빠르고, 짧은 메시지도 더 정확해요.",
    "对这台服务器上的所有人生效。指定语言会更快，短语音也更准。",
  ],
  anyLanguage: ["Tell it by ear", "자동으로 알아내기", "自动识别"],
  service: ["Transcription service", "받아쓰기 서비스", "转写服务"],
  serviceHint: [
    "It is sent every voice note on this server.",
    "이 서버의 모든 음성 메시지가 전송돼요.",
    "这台服务器上的所有语音消息都会发送给它。",
  ],
  another: ["Another (OpenAI-compatible)", "기타 (OpenAI 호환)", "其他（兼容 OpenAI）"],
  address: ["Address for transcription", "받아쓰기 주소", "转写服务地址"],
  key: ["Key for transcription", "받아쓰기 키", "转写服务密钥"],
  model: ["Transcription model", "받아쓰기 모델", "转写模型"],
  useService: ["Transcribe with this service", "이 서비스로 받아쓰기", "用此服务转写"],
});
