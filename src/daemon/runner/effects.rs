//! Each of the director's effects, as an adapter's work. Nothing here waits: results come back as signals.

use std::sync::mpsc;
use std::time::Instant;

use super::Runner;
use crate::audio::Command;
use crate::daemon::Verdicts;
use crate::daemon::asking::{ask, read_ahead};
use crate::director::Effect;
use crate::domain::{ToolAccess, TurnId};

impl Runner {
    pub(super) fn carry_out(&mut self, effect: Effect) {
        let parts = &mut self.parts;
        match effect {
            Effect::Ask { id, mut request, access } => {
                parts.toolbox.add_tools(&mut request, Some(id.turn), access, Instant::now());
                let task = tokio::spawn(ask(parts.models.clone(), id, request, parts.signals.clone()));
                if let Some(earlier) = self.requests.insert(id.turn, task.abort_handle()) {
                    earlier.abort();
                }
            }
            Effect::ReadAhead(mut request) => {
                parts.toolbox.add_tools(&mut request, None, ToolAccess::Everything, Instant::now());
                tokio::spawn(read_ahead(parts.models.clone(), request));
            }
            Effect::RunTool(id, call) => self.run_tool(id, &call),
            Effect::Synthesise(turn, line) => {
                let speech = self.speeches.entry(turn).or_insert_with(|| {
                    let (speech, sound) = mpsc::channel();
                    parts.audio.send(Command::Load(turn, sound));
                    speech
                });
                parts.voice.say(turn, line, speech.clone());
            }
            Effect::FinishWriting(turn) => self.finish_writing(turn),
            Effect::Judge(id, text) => {
                tokio::spawn(self.verdicts().send_for_text(id, text, self.parts.signals.clone()));
            }
            Effect::JudgeName(name) => {
                tokio::spawn(self.verdicts().send_for_name(name, self.parts.signals.clone()));
            }
            Effect::JudgeQuestion(id, text) => {
                tokio::spawn(self.verdicts().send_for_question(id, text, self.parts.signals.clone()));
            }
            Effect::Allow(turn, count) => parts.audio.send(Command::Allow(turn, count)),
            Effect::Air(turn) => parts.audio.send(Command::Air(turn)),
            Effect::Pause(turn, is_paused) => parts.audio.send(Command::Pause(turn, is_paused)),
            Effect::Look(look) => self.look(look),
            Effect::Cancel(turn) => {
                parts.audio.send(Command::Stop(turn));
                self.finish_writing(turn);
            }
            Effect::EndAfter(turn, index) => parts.audio.send(Command::EndAfter(turn, index)),
            Effect::Game(effect) => self.carry_out_for_a_game(effect),
            Effect::Stage(action) => self.show_action(action),
            Effect::Act(action) => parts.sources.act(action),
            Effect::Save(mut state) => {
                state.leave_out(|viewer| parts.memory.is_opted_out(&viewer.id));
                state.tonight.leave_out(|viewer| parts.memory.is_opted_out(viewer));
                parts.state_writer.save(state);
            }
            Effect::Unrecord(viewer) => parts.journal.handle().erase_lines_of(viewer),
            Effect::LookUp(texts) => parts.memory.look_up(texts),
            Effect::Recall(turn, batch) => parts.memory.recall(turn, batch),
            Effect::Remember(event) => parts.memory.record(event),
            Effect::Job(id, job) => self.start_job(id, job),
            Effect::CancelJobs => self.cancel_jobs(),
            Effect::EveningOver => self.end_evening(),
            Effect::Record(event) => self.record(event),
        }
    }

    pub(super) fn verdicts(&self) -> Verdicts {
        Verdicts { models: self.parts.models.clone(), prompts: self.active.rules.prompts.clone() }
    }

    fn finish_writing(&mut self, turn: TurnId) {
        if let Some(request) = self.requests.remove(&turn) {
            request.abort();
        }
        self.speeches.remove(&turn);
        self.parts.toolbox.drop_draft(turn);
    }
}
