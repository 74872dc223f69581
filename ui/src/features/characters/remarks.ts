/** What an import says about a file that it took. */
import type { Schemas } from "@/api/client";
import { catalogue } from "@/i18n";

export type Remark = Schemas["Remark"];

const t = catalogue({
  already_imported: [
    "This was imported before, so nothing was added.",
    "이미 가져온 파일이라 아무것도 추가하지 않았어요.",
    "此文件之前已导入，没有添加任何内容。",
  ],
  picture_damaged: [
    "The picture is damaged, missing or of an unknown kind, and was left out.",
    "사진이 손상됐거나 없거나 알 수 없는 형식이라 뺐어요.",
    "图片已损坏、缺失或格式未知，未导入。",
  ],
  assets_dropped: [
    "Only the main picture is kept from an archive. Left out: {items}.",
    "압축 파일에서는 대표 사진만 가져와요. 뺀 파일: {items}.",
    "压缩包中只保留主图片。未导入：{items}。",
  ],
  card_fields_unused: [
    "Kept for export, with no effect here: {items}.",
    "내보낼 때를 위해 보관하지만 여기서는 적용되지 않아요: {items}.",
    "以下内容会保留以便导出，但在这里不起作用：{items}。",
  ],
  macros_unknown: [
    "These macros are not filled in, and reach the model as written: {items}.",
    "이 매크로는 바뀌지 않고 적힌 그대로 모델에 전달돼요: {items}.",
    "这些宏不会被替换，将原样发送给模型：{items}。",
  ],
  world_missing: [
    "The card names a world that is not inside it. Import its file under Lore: {items}.",
    "카드에 들어 있지 않은 월드가 지정돼 있어요. 로어에서 그 파일을 가져오세요: {items}.",
    "角色卡引用了未包含在内的世界书，请在“世界设定”中导入：{items}。",
  ],
  yaml_comment_cut: [
    "A # began a comment on these lines. If the rest is text, put the value in quotes: {items}.",
    "이 줄에서는 # 뒤를 주석으로 읽었어요. 본문이라면 값을 따옴표로 감싸세요: {items}.",
    "这些行中 # 之后的内容被当作注释。如果是正文，请给值加上引号：{items}。",
  ],
  yaml_hash_kept: [
    "A # was read as text on these lines. If it begins a comment, put a space after it: {items}.",
    "이 줄에서는 #을 본문으로 읽었어요. 주석이라면 # 뒤를 한 칸 띄우세요: {items}.",
    "这些行中的 # 被当作正文。如果是注释，请在其后加一个空格：{items}。",
  ],
  placed_in_note: [
    "Text set to a depth in the chat goes after the last message, whatever its depth and role.",
    "깊이가 지정된 글은 깊이나 역할과 상관없이 마지막 메시지 뒤에 들어가요.",
    "指定了深度的文本一律放在最后一条消息之后，不论其深度和角色。",
  ],
  lore_settings_unused: [
    "These lore settings are kept for export, with no effect here: {items}.",
    "이 로어 설정은 내보낼 때를 위해 보관하지만 여기서는 적용되지 않아요: {items}.",
    "这些世界书设置会保留以便导出，但在这里不起作用：{items}。",
  ],
  lore_bad_pattern: [
    "These regular expressions cannot be run, and match only as plain text: {items}.",
    "이 정규식은 실행할 수 없어서 글자 그대로만 찾아요: {items}.",
    "这些正则表达式无法运行，只按普通文本匹配：{items}。",
  ],
  lore_never_used: [
    "These lore entries have no keywords, no text or no place in the prompt, and are never used: {items}.",
    "이 로어 항목은 키워드나 내용, 들어갈 자리가 없어서 쓰이지 않아요: {items}.",
    "这些条目缺少关键词、内容或插入位置，不会被使用：{items}。",
  ],
  chat_dates_unread: [
    "The dates on these lines are unclear, so each takes the time of the message before: {items}.",
    "이 줄은 날짜가 분명하지 않아 앞 메시지의 시각을 따랐어요: {items}.",
    "这些行的日期不明确，已沿用上一条消息的时间：{items}。",
  ],
  chat_lines_skipped: [
    "These lines are cut off or damaged, and were left out: {items}.",
    "이 줄은 잘렸거나 손상돼서 뺐어요: {items}.",
    "这些行不完整或已损坏，未导入：{items}。",
  ],
  chat_parts_dropped: [
    "These parts of the chat were left out: {items}.",
    "채팅에서 다음 부분은 뺐어요: {items}.",
    "聊天的这些部分未导入：{items}。",
  ],
  chat_swipes_dropped: [
    "These messages have swipes that are too many or too long, which were left out: {items}.",
    "다음 메시지에서 너무 많거나 너무 긴 스와이프는 뺐어요: {items}.",
    "这些消息中过多或过长的备选回复未导入：{items}。",
  ],
});

export const inWords = ({ code, items }: Remark) => t(code, { items: items.join(", ") });
export const isRepeat = (remarks: Remark[] = []) => remarks.some(({ code }) => code === "already_imported");
