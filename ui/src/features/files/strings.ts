import { catalogue } from "@/i18n";

export const t = catalogue({
  picture: ["Picture", "사진", "图片"],
  voice: ["Voice note", "음성 메시지", "语音消息"],
  sticker: ["Sticker", "스티커", "表情"],

  attach: ["Attach a picture or a recording", "사진이나 녹음 첨부", "添加图片或录音"],
  attached: ["Attached files", "첨부 파일", "已添加的文件"],
  dropHere: ["Drop to attach", "여기에 놓으면 첨부돼요", "松开即可添加"],
  uploading: ["Adding {name}…", "{name} 첨부 중…", "正在添加 {name}…"],
  remove_picture: ["Remove this picture", "이 사진 빼기", "移除这张图片"],
  remove_voice: ["Remove this voice note", "이 음성 메시지 빼기", "移除这条语音"],
  removeNamed: ["Remove {name}", "{name} 빼기", "移除 {name}"],
  tooMany: [
    "A message may have at most {limit} files.",
    "메시지 하나에 파일은 {limit}개까지 넣을 수 있어요.",
    "一条消息最多可添加 {limit} 个文件。",
  ],
  tooLarge: ["The file is larger than {limit} MiB.", "파일이 {limit} MiB보다 커요.", "文件超过 {limit} MiB。"],

  record: ["Record a voice note", "음성 메시지 녹음", "录制语音消息"],
  recording: ["Recording", "녹음 중", "正在录音"],
  stopRecording: ["Stop recording", "녹음 마치기", "结束录音"],
  discardRecording: ["Discard the recording", "녹음 버리기", "放弃录音"],
  needsHttps: [
    "Browsers allow the microphone only over HTTPS or at localhost. You can attach a recording instead.",
    "브라우저는 HTTPS나 localhost에서만 마이크를 허용해요. 대신 녹음 파일을 첨부할 수 있어요.",
    "浏览器只在 HTTPS 或 localhost 下允许使用麦克风。你可以改为添加录音文件。",
  ],
  microphoneRefused: [
    "The browser is not letting Dayloom use the microphone. Allow it in the site’s settings.",
    "브라우저가 마이크 사용을 막고 있어요. 사이트 설정에서 허용해 주세요.",
    "浏览器不允许 Dayloom 使用麦克风。请在网站设置中允许。",
  ],
  noMicrophone: ["No microphone could be opened.", "마이크를 열 수 없어요.", "无法打开麦克风。"],

  openPicture: ["Open the picture", "사진 열기", "查看图片"],
  caption_picture: ["What it shows", "사진 설명", "图片内容"],
  caption_voice: ["Transcript", "받아 적은 내용", "转写文字"],
  captionHint: [
    "Characters remember it by these words, and search finds it by them.",
    "캐릭터는 이 글로 기억하고, 검색도 이 글로 해요.",
    "角色靠这段文字记住它，搜索也以此为准。",
  ],
  correctTranscript: ["Correct the transcript", "받아 적은 내용 고치기", "修改转写"],
  writeTranscript: ["Write what was said", "직접 적기", "手动填写内容"],
  silence: ["No words were heard.", "들리는 말이 없어요.", "没有听到说话声。"],
  waiting_picture: ["Describing…", "살펴보는 중…", "正在识别…"],
  waiting_voice: ["Transcribing…", "받아 적는 중…", "正在转写…"],
  no_model_picture: [
    "Not seen: no model sees pictures.",
    "보지 못함: 사진을 볼 수 있는 모델이 없어요.",
    "未能查看：没有能看图片的模型。",
  ],
  no_model_voice: [
    "Not heard: nothing is set up to transcribe.",
    "듣지 못함: 음성 인식이 설정되어 있지 않아요.",
    "未能收听：尚未设置语音转写。",
  ],
  failed_picture: ["It could not be described.", "사진을 설명하지 못했어요.", "图片识别失败。"],
  failed_voice: ["It could not be transcribed.", "받아 적지 못했어요.", "转写失败。"],
  skipped_picture: [
    "Not described, to spare calls in a room.",
    "방에서 호출을 아끼려고 설명하지 않았어요.",
    "为节省群聊中的调用，未识别。",
  ],
  skipped_voice: [
    "Not transcribed, to spare calls in a room.",
    "방에서 호출을 아끼려고 받아 적지 않았어요.",
    "为节省群聊中的调用，未转写。",
  ],
  missing_picture: [
    "A picture, which is not kept here.",
    "여기에 보관되지 않은 사진이에요.",
    "一张未保存在这里的图片。",
  ],
  missing_voice: [
    "A voice note, which is not kept here.",
    "여기에 보관되지 않은 음성 메시지예요.",
    "一条未保存在这里的语音。",
  ],
  setUp: ["Set it up", "설정하기", "去设置"],
  tryAgain: ["Try again", "다시 시도", "重试"],
  readAnyway: ["Do it now", "지금 하기", "现在处理"],
  reacted: ["{name} reacted with {emoji}", "{name} 님의 반응: {emoji}", "{name}回应了 {emoji}"],

  noStickers: ["No stickers yet", "아직 스티커가 없어요", "还没有表情"],
  stickersHint: [
    "Give them pictures to send, each with a few words on when it fits. They send one now and then, and choose by those words. A model marked as small sends none.",
    "캐릭터가 보낼 그림을 주고, 언제 어울리는지 짧게 적어 주세요. 그 글을 보고 골라 가끔 보내요. 소형으로 표시한 모델은 보내지 않아요.",
    "给角色一些可以发送的图片，并用几个字说明各自适合什么场合。角色会据此挑选，偶尔发一张。标为小型的模型不会发送。",
  ],
  addStickers: ["Add stickers", "스티커 추가", "添加表情"],
  whenItFits: ["When it fits", "어울리는 상황", "适用场合"],
  deleteSticker: ["Delete the sticker “{description}”", "‘{description}’ 스티커 삭제", "删除表情“{description}”"],
  deleteStickerBody: [
    "They will not send it again. It stays in the messages that they have sent.",
    "앞으로는 보내지 않아요. 이미 보낸 메시지에는 그대로 남아요.",
    "角色不会再发送它。已发出的消息中仍会保留。",
  ],
});
