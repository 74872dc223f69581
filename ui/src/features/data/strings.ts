import { catalogue } from "@/i18n";

export const t = catalogue({
  yourData: ["Your data", "내 데이터", "你的数据"],
  yourDataHint: [
    "Your profile, characters, chats with their pictures and voice notes, diaries and memories. An export holds no keys or tokens, and can be imported here or into another Dayloom.",
    "내 프로필과 캐릭터, 채팅(사진과 음성 메시지 포함), 일기, 기억이에요. 내보낸 파일에 키와 토큰은 들어가지 않고, 여기나 다른 Dayloom으로 가져올 수 있어요.",
    "你的个人资料、角色、聊天（含图片和语音）、日记和记忆。导出内容不含密钥和令牌，可以导入到这里或另一个 Dayloom。",
  ],
  exportData: ["Export my data", "내 데이터 내보내기", "导出我的数据"],
  importData: ["Import an export", "내보낸 파일 가져오기", "导入已导出的数据"],
  importNamed: ["Import {name}?", "{name} 파일을 가져올까요?", "导入 {name}？"],
  importBody: [
    "Its characters and chats are added beside those you have, even if they are the same ones, and its usage counts towards your monthly limit. Its profile replaces yours: name, language, time zone, persona, status and limits. It holds no bots, API tokens, app keys or notifications: those that you have here stay.",
    "파일의 캐릭터와 채팅은 이미 같은 것이 있어도 따로 추가되고, 사용량은 월 한도에 합산돼요. 내 프로필(이름, 언어, 시간대, 페르소나, 상태, 한도)은 파일의 것으로 바뀌어요. 봇과 API 토큰, 앱 키, 알림은 가져오지 않고, 여기 있는 것은 그대로 남아요.",
    "其中的角色和聊天会另行添加，即使已有相同的也一样；其中的用量会计入你的每月上限。你的个人资料（名字、语言、时区、人设、状态和限额）会被替换。机器人、API 令牌、应用密钥和通知不会导入，这里已有的保持不变。",
  ],
  import: ["Import", "가져오기", "导入"],
  importing: [
    "Importing. A long history can take a few minutes, and appears all at once.",
    "가져오는 중이에요. 기록이 많으면 몇 분 걸릴 수 있고, 끝나면 한꺼번에 나타나요.",
    "正在导入。记录较多时可能需要几分钟，完成后会一并出现。",
  ],
  imported: [
    "Imported. Characters: {characters}. Chats: {chats}. Messages: {messages}. Memories: {memories}.",
    "가져왔어요. 캐릭터 {characters}명, 채팅 {chats}개, 메시지 {messages}개, 기억 {memories}개예요.",
    "已导入 {characters} 个角色、{chats} 个聊天、{messages} 条消息和 {memories} 条记忆。",
  ],
  importUnanswered: [
    "No answer came, but the import may finish all the same. Wait a few minutes and look at your characters first: importing again would add everything twice.",
    "응답이 없지만 가져오기는 그대로 끝날 수도 있어요. 몇 분 기다렸다가 캐릭터 목록을 먼저 확인해 주세요. 다시 가져오면 모두 두 번 추가돼요.",
    "没有收到响应，但导入仍可能完成。请等几分钟，先查看你的角色：再次导入会把所有内容添加两遍。",
  ],
  tooLarge: [
    "An export of more than {limit} MiB cannot be imported. Move that much with dayloom backup and dayloom restore.",
    "{limit} MiB가 넘는 파일은 가져올 수 없어요. dayloom backup과 dayloom restore로 옮겨 주세요.",
    "无法导入超过 {limit} MiB 的文件。请用 dayloom backup 和 dayloom restore 迁移。",
  ],

  deleteData: ["Delete my data", "내 데이터 삭제", "删除我的数据"],
  deleteDataBody: [
    "Your profile, your record of usage, and every character, sticker, schedule, story, diary, memory, chat, picture and voice note of yours is deleted for good. So are your bots, webhooks, API tokens and app keys, and notifications stop on every device. Drafts in other browsers go when Dayloom is next open there. Export first if you may want your data again.",
    "내 프로필과 사용량 기록, 캐릭터, 스티커, 일정, 이야기, 일기, 기억, 채팅, 사진, 음성 메시지가 모두 영구 삭제돼요. 봇 연결과 웹훅, API 토큰, 앱 키도 삭제되고, 모든 기기에서 알림이 멈춰요. 다른 브라우저의 임시 글은 거기서 Dayloom을 다시 열 때 지워져요. 다시 필요할 수 있다면 먼저 내보내세요.",
    "你的个人资料、用量记录以及所有角色、表情、日程、故事、日记、记忆、聊天、图片和语音都将被永久删除。机器人连接、Webhook、API 令牌和应用密钥也会删除，所有设备上的通知都将停止。其他浏览器中的草稿会在下次打开 Dayloom 时清除。如果以后还需要，请先导出。",
  ],
  deleteDataOwner: [
    "The safety copies that upgrades and restores left in the data folder go too. Your model keys and server settings stay in config.toml: remove the models in Settings to delete their keys. Backups that you made yourself stay.",
    "업그레이드와 복원 때 데이터 폴더에 남긴 안전 사본도 삭제돼요. 모델 키와 서버 설정은 config.toml에 남으니, 키를 지우려면 설정에서 모델을 제거하세요. 직접 만든 백업은 남아요.",
    "升级和恢复时留在数据文件夹中的安全副本也会删除。模型密钥和服务器设置仍保留在 config.toml 中；要删除密钥，请在设置中移除模型。你自己做的备份会保留。",
  ],
  deleteDataGuest: [
    "The server’s backups still hold what they held.",
    "서버의 백업에 들어 있는 내용은 그대로 남아요.",
    "服务器备份中已有的内容仍会保留。",
  ],
  deleteEverything: ["Delete everything", "모두 삭제", "全部删除"],

  deleteChat: ["Delete chat", "채팅 삭제", "删除聊天"],
  deleteChatBody: [
    "Every message in “{title}” is deleted for good, with its wordings, pictures and voice notes. So are the chat’s settings, any reminder promised in it, and what they meant to ask you about there. The characters stay.",
    "“{title}”의 모든 메시지와 다른 답변, 사진, 음성 메시지, 채팅 설정, 여기서 약속한 알림, 나중에 물어보려던 일이 영구 삭제돼요. 캐릭터는 남아요.",
    "“{title}”中的所有消息、消息的其他版本、图片、语音、聊天设置、在其中约定的提醒，以及对方打算之后问起的事都将被永久删除。角色会保留。",
  ],
  deleteChatElsewhere: [
    "Nothing is deleted on the other platform. While the bot is allowed there, a new message starts a new chat.",
    "다른 플랫폼의 메시지는 삭제되지 않아요. 그곳에서 봇이 허용되어 있으면 새 메시지가 올 때 새 채팅이 시작돼요.",
    "其他平台上的消息不会被删除。只要机器人在那里仍被允许，新消息就会开启新的聊天。",
  ],
  forget: ["Also delete their memories of it", "이 채팅의 기억도 삭제", "同时删除关于它的记忆"],
  memoriesStay: [
    "Their memories of it stay, and so do their diaries.",
    "이 채팅의 기억과 일기는 그대로 남아요.",
    "关于它的记忆和日记都会保留。",
  ],
  memoriesGo: [
    "Those you wrote or corrected go too, their diaries no longer tell of this chat, and a trip that they spoke of in it is called off.",
    "직접 쓰거나 고친 기억도 삭제되고, 일기에서 이 채팅 이야기가 빠지며, 여기서 말한 여행은 취소돼요.",
    "你写下或更正过的记忆也会删除，日记中将不再提到这个聊天，在其中说起的出行也会取消。",
  ],

  deleteNamed: ["Delete {name}?", "{name} 님을 삭제할까요?", "删除{name}？"],
  deleteCharacterBody: [
    "Their card, stickers, schedule, story and diary are deleted for good, with the reminders they promised and every memory that no other character shares.",
    "카드와 스티커, 일정, 이야기, 일기, 약속한 알림, 그리고 다른 캐릭터와 공유하지 않는 기억이 모두 영구 삭제돼요.",
    "角色卡、表情、日程、故事、日记、约定的提醒，以及未与其他角色共有的记忆都将被永久删除。",
  ],
  chatsGo: [
    "These chats are deleted, with every message, picture and voice note: {list}.",
    "다음 채팅은 모든 메시지, 사진, 음성 메시지와 함께 삭제돼요: {list}",
    "以下聊天及其所有消息、图片和语音将被删除：{list}。",
  ],
  chatsStay: [
    "These chats go on without them, and keep their messages and memories: {list}.",
    "다음 채팅은 이 캐릭터 없이 이어지고, 메시지와 기억이 남아요: {list}",
    "以下聊天会在没有该角色的情况下继续，消息和记忆都会保留：{list}。",
  ],
  botsGo: [
    "These bot connections are deleted, with their tokens and whom they let in: {list}.",
    "다음 봇 연결은 토큰, 허용 목록과 함께 삭제돼요: {list}",
    "以下机器人连接及其令牌和允许名单将被删除：{list}。",
  ],
  botsStay: [
    "These bots stay connected, and speak as {name}: {list}.",
    "다음 봇은 연결된 채로 {name} 님이 이어받아요: {list}",
    "以下机器人会保持连接，并由{name}接手：{list}。",
  ],
  successor: ["Who takes over their bots and rooms", "봇과 방을 이어받을 캐릭터", "由谁接手机器人和群聊"],
  nobody: ["Nobody", "없음", "无人接手"],
});
