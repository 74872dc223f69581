import { catalogue } from "@/i18n";

export const t = catalogue({
  runtime: ["Installing {name}, which runs the model", "모델을 실행할 {name} 설치 중", "正在安装运行模型所需的 {name}"],

  size: ["Size", "크기", "大小"],
  larger: ["Larger", "큰 모델", "较大"],
  smaller: ["Smaller", "작은 모델", "较小"],
  largerHint: [
    "Remembers and writes better, at about half the speed.",
    "기억과 글솜씨가 더 낫지만 속도는 절반쯤이에요.",
    "记忆和文笔更好，速度约为一半。",
  ],
  smallerHint: [
    "Quicker, but poor at remembering and at keeping a story.",
    "더 빠르지만 기억하고 이야기를 이어 가는 데는 서툴러요.",
    "速度更快，但不擅长记事和延续故事。",
  ],
  tooLarge: [
    "This computer has too little memory to run it well.",
    "이 컴퓨터는 메모리가 부족해 원활히 실행하기 어려워요.",
    "这台电脑的内存不足，难以流畅运行。",
  ],

  look: ["Look for models on this computer", "이 컴퓨터에서 모델 찾기", "在这台电脑上查找模型"],
  lookHint: [
    "Asks Ollama, LM Studio, llama.cpp and KoboldCpp at their usual ports, where Dayloom runs.",
    "Dayloom이 실행 중인 컴퓨터에서 Ollama, LM Studio, llama.cpp, KoboldCpp의 기본 포트를 확인해요.",
    "在运行 Dayloom 的电脑上，查询 Ollama、LM Studio、llama.cpp 和 KoboldCpp 的常用端口。",
  ],
  noneFound: [
    "None answered. Start one, with its server switched on, and look again, or give its address below.",
    "응답한 서버가 없어요. 프로그램에서 서버를 켠 뒤 다시 찾거나, 아래에 주소를 입력해 주세요.",
    "没有服务器响应。请启动程序并开启其服务器后再查找，或在下面填写地址。",
  ],
  noModels: [
    "{server} is running, but has no chat model. Download or load one there, and look again.",
    "{server}은(는) 실행 중이지만 채팅 모델이 없어요. 거기서 모델을 받거나 불러온 뒤 다시 찾아 주세요.",
    "{server} 正在运行，但没有聊天模型。请先在其中下载或加载模型，再重新查找。",
  ],
  needsKey: [
    "Something at the port of {server} asks for a key.",
    "{server}의 포트에서 키를 요구해요.",
    "{server} 端口上的服务要求提供密钥。",
  ],
  giveKey: ["Give its key", "키 입력", "填写密钥"],
  modelsOf: ["Found in {server}", "{server}에서 찾은 모델", "在 {server} 中找到"],
});
