// Written by src/page_types.rs. Do not edit.

export type Activity = "listening" | "waiting" | "thinking" | "review" | "speaking" | "held";

export type AlertKind = "follow" | "sub" | "gift" | "cheer" | "raid" | "redeem" | "tip";

export type Attitude = string;

export type AuditionResult = { is_fit: boolean, verdict: string, warnings: Array<string>, first_sound_s: number | null, tokens_per_evening: number, };

export type AuditionState = { is_running: boolean, exchanges: Array<Exchange>,
/**
 * How many moments there are in all.
 */
count: number, result: AuditionResult | null, error: string | null, };

export type Banner = { kind: AlertKind, names: Array<string>,
/**
 * How many supporters, named or not.
 */
people: number,
/**
 * The bits, gifted subs or raiders in all. Otherwise it equals `people`.
 */
total: number,
/**
 * Zero unless it is for one subscriber.
 */
months: number,
/**
 * The title of a channel-point reward.
 */
reward: string,
/**
 * A tip's amount, with its currency.
 */
amount: string,
/**
 * The supporters' platform, in a room of more than one.
 */
platform: string | null,
/**
 * The subs are YouTube's memberships.
 */
members: boolean, };

export type Block = {
/**
 * From the page's top, in pixels.
 */
y: number, text: string, heading: boolean,
/**
 * Each with its words and its address.
 */
links: Array<[string, string]>, };

export type BlockedReply = { turn: TurnId, guard: Guard, detail: string, text: string, };

export type Board = {
/**
 * From the top. Each character is a cell: `h` for the host, `c` for chat, `.` for none. A capital stands out.
 */
rows: Array<string>,
/**
 * The votes for each column, while chat chooses.
 */
votes: Array<number>,
/**
 * The host's name, and chat's.
 */
players: [string, string], };

export type Card = { name: string, role: string,
/**
 * One of the stage's drawings, by name, or the address of a picture.
 */
emblem: string, };

export type Download = { name: string, bytes: number,
/**
 * 0 when it is not known.
 */
of: number, };

export type EveningStatus = { notes: Array<ListedNote>, counters: { [key in string]: number }, segments: Array<ListedSegment>,
/**
 * Whether the host made the running order itself.
 */
is_draft: boolean,
/**
 * The break under way, or else the last one.
 */
last_break: ListedBreak | null, };

export type Exchange = { kind: string,
/**
 * What happened on the stream, as it would be typed in a rehearsal.
 */
moment: string, reply: string,
/**
 * What is wrong with the reply. Empty if it passed.
 */
problems: Array<string>, advice: string | null,
/**
 * What the guards stopped on the way to this reply.
 */
blocked: Array<string>, first_sound_s: number | null, };

export type FaceLook = { "kind": "nobody" } | { "kind": "drawing", name: string, } | { "kind": "pictures", poses: Array<PoseAddresses>, } | { "kind": "model", address: string, };

export type FilmProgress = { step: FilmStep,
/**
 * How far this step is, from 0 to 1.
 */
share: number, shots: Array<Shot>, };

export type FilmStep = "voices" | "ready" | "saving" | "saved";

export type FoundModel = { server: string, url: string, model: string,
/**
 * Dollars for a million tokens of prompt, which is nearly all that a show uses. Few servers say.
 */
price: number | null, };

export type GamesStatus = {
/**
 * False once the operator has stopped the host.
 */
playing: boolean, connected: Array<ListedGame>,
/**
 * Oldest first.
 */
moves: Array<ListedMove>, };

export type Grounding = {
/**
 * The page that it comes from. Empty when nothing was found.
 */
title: string, site: string, about: string, quotes: Array<Quotation>,
/**
 * Wikiquote could not be reached, so it may well know them.
 */
is_unchecked: boolean, };

export type Guard = "stale" | "wrong_viewer" | "deleted" | "unsafe" | "repeat" | "malformed";

export type Guest = { name: string, description: string, persona: string, first_view: string, view: string, thought: string, grounding: Grounding, timbre: Timbre, portrait: Portrait,
/**
 * What this guest thinks of each guest, in seating order.
 */
regard: Array<Regard>, memories: Array<GuestMemory>, place: Place,
/**
 * The model wrote no first view, and a stock one stood in.
 */
stock_view: boolean,
/**
 * How many lines had been said when they came.
 */
joined: number,
/**
 * Their voice is made from a real person's sample, which every page must say.
 */
has_cloned_voice: boolean, };

export type GuestMemory = {
/**
 * A line of this salon. With none, it is from an earlier salon, and `text` holds it.
 */
line: number | null, text: string, feeling: string,
/**
 * From 1 to 10.
 */
importance: number, };

export type GuideState = {
/**
 * Where the settings are saved.
 */
folder: string, hosts: Array<OfferedHost>, host: string, face_notes: Array<string>, voices: Array<OfferedVoice>,
/**
 * For each setting that names a key, where that key is. The keys themselves never leave.
 */
keys: { [key in string]: KeySource | null },
/**
 * The most that three hours of busy chat should use.
 */
evening_tokens: number, twitch_account: string | null, login: LoginState, audition: AuditionState, };

export type HallEvening = { key: string, date: string, question: string, language: string, is_whole: boolean, is_imported: boolean, is_lesson: boolean, guests: Array<HallGuest>, };

export type HallGuest = { name: string, description: string,
/**
 * The same for one guest on every evening, however the name was typed.
 */
identity: string, portrait: string, credit: string, first_view: string, view: string, stock_view: boolean, has_cloned_voice: boolean, };

export type Hold = "shutdown" | "starting" | "audio_device" | "listening" | "operator" | "moderator" | "ad_break" | "offline" | "schedule";

export type KeySource = "pasted" | "environment";

export type Lesson = { case: string, level: string,
/**
 * The teacher's own warning, shown wherever the lesson is.
 */
notice: string, passages: Array<Passage>,
/**
 * The questions for the class: the teacher's, and those added at the end.
 */
discussion: Array<string>,
/**
 * How many lines the guests say, besides their answers to students.
 */
turns: number,
/**
 * How many times it has stopped for questions.
 */
stops_made: number, };

export type ListedAction = { name: string, description: string, };

export type ListedBreak = { is_over: boolean,
/**
 * Below zero when the streamer is late.
 */
left_s: number, newcomers: Array<string>, questions: Array<ListedQuestion>, };

export type ListedConcern = {
/**
 * Rises with each new one.
 */
id: number, login: string, name: string, messages: Array<string>, answer: string | null, age_s: number, };

export type ListedGame = { id: number, name: string, state: "idle" | "waiting" | "choosing" | "voting" | "moved", actions: Array<ListedAction>, };

export type ListedMessage = { id: string, login: string, name: string,
/**
 * Null on Twitch.
 */
platform: string | null, text: string, picked: Picked | null, };

export type ListedMove = { id: string, game: string, text: string, by: Mover,
/**
 * Null until the game has answered.
 */
success: boolean | null, message: string, };

export type ListedNote = { id: number, text: string, };

export type ListedOrder = { id: number, kind: OrderKind, text: string,
/**
 * Why it was not carried out. Null while it still may be.
 */
failure: string | null, };

export type ListedQuestion = { name: string, text: string, };

export type ListedReply = { turn: TurnId, text: string, answers: Array<string>, };

export type ListedSegment = { kind: "chat" | "subject" | "promise" | "scene" | "show", text: string, minutes: number | null, is_current: boolean,
/**
 * When it is due, as 21:30. Null once it has begun.
 */
due: string | null, };

export type ListedUtterance = { text: string, addressed: boolean, };

export type LoginState = { "step": "idle" } | { "step": "asking" } | { "step": "waiting", address: string, code: string, } | { "step": "failed", why: string, };

export type Look = {
/**
 * The page reloads itself when this changes.
 */
version: string, name: string, language: string, words: StageWords,
/**
 * The address of each scene's background.
 */
scenes: { [key in string]: string }, face: FaceLook, place: string, size: number, captions: boolean,
/**
 * The page plays the sound.
 */
sound: boolean, };

export type LookReason = "question" | "eruption" | "change";

export type MicStatus = { muted: boolean,
/**
 * It is neither muted, nor closed because the stream is off.
 */
open: boolean, speaking: boolean,
/**
 * The host's own voice has lately come back through the microphone.
 */
echoes: boolean, heard: Array<ListedUtterance>, };

export type Move = "challenge" | "agree" | "ask" | "dismiss" | "muse";

export type Mover = "model" | "chat" | "chance" | "game";

export type OfferedHost = { id: string, name: string, about: string, is_shipped: boolean, };

export type OfferedVoice = {
/**
 * For `voice.name`.
 */
name: string, label: string, is_feminine: boolean, is_kokoro: boolean, };

export type OnAir = { scene: string, thinking: boolean,
/**
 * A tool is running.
 */
working: boolean,
/**
 * The card of the format that is running.
 */
panel: Panel | null,
/**
 * The last speech was cut off, so its caption must go at once.
 */
cut: boolean, speech: Speech | null, page: ShownPage | null, music: Track | null, };

export type OrderKind = "say" | "direct" | "talk" | "answer" | "correct";

export type Outlet = "obs" | "rtmp" | "file";

export type Pack = {
/**
 * The file, as the operator knows it.
 */
file: string, questions: Array<Question>,
/**
 * The first rows that were left out, and why.
 */
skipped: Array<string>, more_skipped: number, };

export type Panel = { show: string, title: string, step: string, text: string, rows: Array<Row>, cards: Array<Card>, board: Board | null, note: string,
/**
 * The seconds left, and out of how many.
 */
countdown: [number, number] | null, };

export type Passage = {
/**
 * The title of the reading that it is from.
 */
reading: string, text: string, };

export type Phase = "debate" | "questions" | "closing";

export type Picked = "offered" | "answered";

export type Place = { "at": "seat" } | { "at": "facing", "guest": number } | { "at": "apart" } | { "at": "fire" };

export type Portrait = {
/**
 * In the data folder's `portraits`.
 */
file: string, credit: string, };

export type PoseAddresses = { attitude: Attitude, closed: string, open: string, };

export type Question = { question: string,
/**
 * The accepted answers. The first is the one that is announced.
 */
answers: Array<string>,
/**
 * For a multiple-choice question, in the order shown. The answers are then among them.
 */
options: Array<string>, };

export type Quotation = { text: string, source: string, };

export type Quote = { author: string | null,
/**
 * The author's platform, in a room of more than one.
 */
platform: string | null,
/**
 * How many viewers sent it.
 */
people: number, text: string, };

export type Reflection = {
/**
 * How many lines had been said.
 */
after: number, views: Array<string>, regard: Array<Array<Regard>>,
/**
 * The line that each guest had most in mind. Format 1 has none.
 */
lines_in_mind: Array<number | null>, };

export type Regard = {
/**
 * From -1 to 1.
 */
valence: number, reason: string, };

export type Row = { key: string, label: string, value: string,
/**
 * The length of its bar, from 0 to 1.
 */
share: number, marked: boolean, };

export type Said = {
/**
 * `None` is the visitor.
 */
speaker: number | null, to: number | null, manner: Move, text: string,
/**
 * The model failed, and a stock line stood in.
 */
stock: boolean,
/**
 * Each guest's valence toward each other guest, just after this line.
 */
valences: Array<Array<number>>,
/**
 * The lesson's passages that it draws on.
 */
citations: Array<number>, };

export type Salon = { format: number, id: string,
/**
 * Stamped when it is first stored.
 */
date: string, question: string, language: string, guests: Array<Guest>, lines: Array<Said>,
/**
 * The line that is about to be heard, or being heard.
 */
speaking: Said | null, reflections: Array<Reflection>,
/**
 * Who whispers by the fire, and what.
 */
whispers: Array<[number, string]>, candle: Array<string>, synthesis: string, finished: boolean,
/**
 * The model wrote no synthesis, and a stock text stood in.
 */
stock_synthesis: boolean, phase: Phase,
/**
 * The visitor's questions that have been accepted, and not yet put.
 */
waiting: Array<Said>,
/**
 * A guest who has been invited in mid-evening, and is being looked up.
 */
arriving: string | null, lesson: Lesson | null,
/**
 * It is somebody else's, and was brought into the hall.
 */
is_imported: boolean,
/**
 * In a shared copy: the visitor chose to leave their questions in.
 */
shares_questions: boolean, };

export type SalonPage = { salon: Salon | null, key: string | null,
/**
 * The page's own words.
 */
words: Record<string, string>, running: boolean, language: string,
/**
 * Whether the guests can be heard.
 */
voiced: boolean,
/**
 * The voice and the model have loaded.
 */
is_ready: boolean,
/**
 * It is `antenne salon`, with no stream around it.
 */
is_alone: boolean,
/**
 * antenne is about to exit, since it was started for one salon.
 */
is_leaving: boolean, };

export type SentPicture = { id: number, reason: LookReason,
/**
 * The model that got it, and that model's address.
 */
model: string,
/**
 * What a separate vision model made of it.
 */
description: string | null, age_s: number, };

export type SettingHelp = { key: string, help: string, kind: SettingKind,
/**
 * The words that it takes, if it takes only some.
 */
choices: Array<string>,
/**
 * Whether it may be left unset.
 */
is_optional: boolean,
/**
 * Its default, or an example if it has none.
 */
example: string | number | boolean | string[], };

export type SettingKind = "switch" | "number" | "text" | "list";

export type SettingsSection = { title: string, settings: Array<SettingHelp>, };

export type Setup = {
/**
 * By dotted key.
 */
settings: Record<string, string | number | boolean | string[] | null>,
/**
 * The keys that were set while running, and are not in the file.
 */
unkept: Array<string>, persona: string,
/**
 * Each language's persona, by its code.
 */
personas: { [key in string]: string },
/**
 * Each language's name, by its code.
 */
languages: { [key in string]: string },
/**
 * The host's, whether or not the settings give them.
 */
pronouns: "he" | "she" | "they", opening: string, closing: string, running_order: string, scenes: Array<string>, avatars: Array<string>,
/**
 * The trivia packs in `packs/`.
 */
packs: Array<string>, };

export type Shot = { kind: ShotKind,
/**
 * Who speaks. With none, it is the narrator.
 */
guest: number | null,
/**
 * Who is challenged, and is cut to as the words end.
 */
challenged: number | null, heading: string, text: string,
/**
 * In seconds, as are the others.
 */
start: number, seconds: number,
/**
 * When the words begin and end, from the shot's start.
 */
spoken: [number, number], };

export type ShotKind = "title" | "entrance" | "line" | "shift" | "synthesis" | "end";

export type ShownPage = { id: string, site: string, title: string, strips: number, top: number, };

export type Speech = {
/**
 * The speaker's name, if it is not the host.
 */
speaker: string | null,
/**
 * The avatar's pose.
 */
attitude: Attitude, caption: string, quote: Quote | null, banner: Banner | null, };

export type StageWords = {
/**
 * Under the host's name.
 */
role: string,
/**
 * While a tool runs.
 */
working: string,
/**
 * The title of each kind of alert.
 */
follow: string, sub: string, gift: string, cheer: string, raid: string, redeem: string, tip: string, member: string,
/**
 * What an alert counts, in the singular and the plural.
 */
viewers: [string, string], gifted_subs: [string, string], gifted_memberships: [string, string], bits: [string, string], months: string,
/**
 * For viewers whose names are not shown: one, several, and those past the end of a list.
 */
someone: string, people: string, more: string, };

export type Status = {
/**
 * Each part in use, with its fault, or null if it works.
 */
health: Record<string, string | null>, blocked: Array<BlockedReply>, mode: "live" | "rehearsal" | "replay" | "salon", channel: string | null, tokens: Tokens,
/**
 * How many stage pages are open.
 */
stage_pages: number, tools: Array<ToolStatus>,
/**
 * Null when neither OBS nor the built-in broadcast is set up.
 */
stream: StreamStatus | null,
/**
 * How loud the microphone is, from 0 to 1.
 */
mic_level: number,
/**
 * The last picture of the game that was sent to a model. `GET /api/picture` gives the picture itself.
 */
picture: SentPicture | null,
/**
 * Null unless YouTube's chat is in use.
 */
youtube: YoutubeStatus | null, downloads: Array<Download>,
/**
 * The model and the voice that are in use. Null while they load.
 */
model: string | null, voice: string | null,
/**
 * What is amiss with a voice that works, such as being too slow for this machine.
 */
voice_warning: string | null,
/**
 * Changes whenever `Setup` does.
 */
revision: string,
/**
 * Differs from one start of the program to the next.
 */
run: number,
/**
 * Nothing holds the show.
 */
on_air: boolean, paused: boolean, holds: Array<Hold>, activity: Activity,
/**
 * The activity as a phrase for people. With a countdown, the seconds complete it.
 */
detail: string, countdown_s: number | null, scene: string, page: string | null, music: Track | null,
/**
 * The format that is running.
 */
show: string | null,
/**
 * The formats that could start.
 */
shows: Array<string>,
/**
 * The reply that waits for approval.
 */
held: ListedReply | null,
/**
 * The reply that has been approved, and waits for the air.
 */
approved: ListedReply | null,
/**
 * The operator's speeches that have not aired: those that wait, and those that failed.
 */
orders: Array<ListedOrder>,
/**
 * The viewers in distress whom the operator has not yet seen.
 */
care: Array<ListedConcern>, chat: Array<ListedMessage>, alerts: Array<Banner>, speeches: Array<ListedReply>, ignored: Array<string>,
/**
 * From the last turn's start to its first sound.
 */
delay_ms: number | null, backlog: number, tonight: EveningStatus,
/**
 * Null unless `mic.input` is set.
 */
mic: MicStatus | null,
/**
 * Null unless `vision.source` is set.
 */
vision: VisionStatus | null,
/**
 * Null unless `games.enabled` is set.
 */
games: GamesStatus | null, };

export type StreamStatus = { outlet: Outlet,
/**
 * The stream is live, or trying to be.
 */
on: boolean, live: boolean, uptime_s: number, frames: number, dropped_frames: number, };

export type Timbre = { voice: string | null,
/**
 * In percent above the voice's own.
 */
pitch: number, pace: number, };

export type Tokens = { today: number, cap: number | null, };

export type ToolStatus = { name: string,
/**
 * It is not in `tools.off`.
 */
on: boolean,
/**
 * Why it cannot work just now.
 */
obstacle: string | null, parameters: { properties?: Record<string, { type?: string, enum?: string[], description?: string }> }, };

export type Track = { title: string, artist: string, };

export type TurnId = number;

export type VisionStatus = {
/**
 * Spent on pictures in the last hour.
 */
tokens: number, cap: number, };

export type YoutubeStatus = {
/**
 * The video whose chat is being read. Null while none is live.
 */
video: string | null,
/**
 * In Google's units, by antenne's own count.
 */
quota_left: number, quota: number,
/**
 * The present wait between two looks.
 */
every_s: number, };
