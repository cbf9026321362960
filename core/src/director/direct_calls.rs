//! Plain requests for a scene or for music, which code carries out when the model would not.

use super::state::ShowState;
use crate::domain::text::plain_words;
use crate::domain::words::list;
use crate::domain::{Candidate, CandidateKind, Hint, StageAction, ToolAccess, ToolOutcome};
use crate::script::{StageRequest, read_reply, stage_request, without_address};

/// What one of `candidates` plainly asks for, if the turn may use that tool.
pub fn requested<'a>(
    candidates: impl IntoIterator<Item = &'a Candidate>,
    access: ToolAccess,
    state: &ShowState,
) -> Option<StageRequest> {
    let messages = candidates.into_iter().filter(|candidate| {
        !matches!(candidate.kind, CandidateKind::Alert { .. }) && candidate.hint.is_none()
    });
    // A small model must be told that there is no music, or it would announce some.
    let is_worth_trying = |request: &StageRequest| {
        request.is_for_a_scene() || state.rules.has_music || (state.model.small && request.certain)
    };
    messages
        .filter_map(|candidate| {
            stage_request(
                &without_address(&candidate.text, &state.rules.speech_rules.host),
                if state.rules.is_over_a_game { &[] } else { &state.rules.scenes },
            )
        })
        .find(|request| state.rules.tools.of(&request.call.name).access <= access && is_worth_trying(request))
}

/// What the model is told of the outcome.
pub fn hint(request: &StageRequest, result: &Result<ToolOutcome, String>, state: &ShowState) -> Option<Hint> {
    let Ok(outcome) = result else { return request.certain.then_some(Hint::Refused) };
    Some(match &outcome.action {
        Some(StageAction::Music(Some(track))) => Hint::Playing { title: track.title.clone() },
        Some(StageAction::Music(None)) => Hint::MusicStopped,
        Some(StageAction::ChangeScene(scene)) => Hint::Moved { place: scene.description.clone() },
        // The tool changed nothing, because the requested scene is already on screen.
        _ => Hint::Moved { place: state.scene.as_ref()?.description.clone() },
    })
}

/// Whether the reply's first sentence turns the request down, in which case code must not carry it out.
pub fn declines(reply: &str) -> bool {
    let words = read_reply(reply).2;
    let first_sentence = plain_words(words.split(['.', '!', '?']).next().unwrap_or_default()).join(" ");
    list("request.refusal").is_match(&list("request.no_refusal").regex().replace_all(&first_sentence, ""))
}
