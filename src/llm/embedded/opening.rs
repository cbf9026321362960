//! How a reply may start: with a header that names a line of this prompt, with silence, with a call to a usable
//! tool, or with plain words. Where only one continuation is left, it is read in one batch instead of being sampled.

use super::template::call_opening;
use crate::domain::{Request, write_header};

pub struct Opening {
    /// The fixed starts, such as `[to: 2 | attitude: calm]`.
    choices: Vec<String>,
    /// Whether it may also start with plain words.
    words: bool,
}

impl Opening {
    pub const SILENT: &str = "[silent]";

    pub fn of(request: &Request, calls_tools: bool, small: bool) -> Self {
        if request.wants_json() {
            return Self { choices: vec!["{\"".to_owned()], words: false };
        }
        if request.is_for_a_verdict() {
            return Self { choices: ["safe", "unsafe"].map(str::to_owned).to_vec(), words: false };
        }
        let mut choices: Vec<String> = Vec::new();
        if calls_tools {
            choices.extend(request.tools.iter().map(|tool| call_opening(&tool.name)));
        }
        if let Some(form) = &request.form {
            let mut addressees: Vec<String> = (1..=form.messages).map(|line| line.to_string()).collect();
            // A small model cannot judge when to stay silent or to answer two lines, so it always answers one.
            if !small {
                let pairs =
                    (1..=form.messages).flat_map(|second| (1..second).map(move |first| (first, second)));
                addressees.extend(pairs.map(|(first, second)| format!("{first}, {second}")));
                if !form.must_answer {
                    choices.push(Self::SILENT.to_owned());
                }
            }
            if !small || form.messages == 0 {
                addressees.push("all".to_owned());
            }
            for to in addressees {
                choices.extend(form.attitudes.iter().map(|attitude| write_header(&to, &attitude.0)));
            }
        }
        Self { choices, words: request.form.is_none() }
    }

    /// The reply's body, or `None` while it is still in its opening. A header is over only once words follow it.
    pub fn body<'a>(&self, reply: &'a str) -> Option<&'a str> {
        match self.choices.iter().find(|choice| reply.starts_with(*choice)) {
            Some(header) if header.starts_with("[to") => {
                Some(&reply[header.len()..]).filter(|body| is_words(body))
            }
            Some(_) => Some(reply),
            None => Some(reply).filter(|reply| self.words && is_words(reply)),
        }
    }

    /// Whether `reply` is on its way to a valid start, or past one.
    pub fn allows(&self, reply: &str) -> bool {
        self.body(reply).is_some() || self.choices.iter().any(|choice| choice.starts_with(reply))
    }

    /// The text that must follow `reply`.
    pub fn forced(&self, reply: &str) -> &str {
        if self.words && reply.is_empty() {
            return "";
        }
        let mut rests = self.choices.iter().filter_map(|choice| choice.strip_prefix(reply));
        let first = rests.next().unwrap_or_default();
        let shared = rests.fold(first, |shared, rest| {
            let length = shared.bytes().zip(rest.bytes()).take_while(|(a, b)| a == b).count();
            &shared[..shared.floor_char_boundary(length)]
        });
        // Stop before a partial word and its leading space, or they would be tokenised differently than in training.
        if shared == first { shared } else { shared.trim_end_matches(char::is_alphanumeric).trim_end() }
    }
}

/// Whether `text` starts with plain words, and not a stage direction, a list or a quotation. U+FFFD is allowed, since
/// that is how the first bytes of a character read until it is whole.
fn is_words(text: &str) -> bool {
    text.trim_start_matches(' ').starts_with(|c: char| c.is_alphanumeric() || "¿¡\u{FFFD}".contains(c))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::{Attitude, HeaderForm, ToolSpec};

    fn request(messages: usize, must_answer: bool) -> Request {
        let form =
            HeaderForm { messages, must_answer, attitudes: Attitude::of_gaston(), ..HeaderForm::default() };
        Request { form: Some(form), ..Request::default() }
    }

    #[test]
    fn only_the_real_choices_of_a_header_are_sampled() {
        let opening = Opening::of(&request(2, true), false, false);
        let forced = ["", "[to: 1", "[to: 2", "[to: 2 | attitude: wh"].map(|reply| opening.forced(reply));
        assert_eq!(forced, ["[to:", "", " | attitude:", "isky]"]);
        assert_eq!(Opening::of(&request(1, false), false, true).forced(""), "[to: 1 | attitude:");
    }

    #[test]
    fn a_reply_names_a_line_of_the_prompt_and_goes_on_in_words() {
        let opening = Opening::of(&request(2, true), false, false);
        let header = "[to: 1, 2 | attitude: calm]";
        assert!(opening.allows(header) && opening.allows(&format!("{header} Nina")));
        for wrong in ["[to: 3", "[sil", "Hello", &format!("{header} *sighs")] {
            assert!(!opening.allows(wrong), "{wrong}");
        }
        assert!(Opening::of(&request(2, false), false, false).allows("[sil"));
    }

    #[test]
    fn only_a_tool_that_is_usable_now_can_be_called() {
        let tool = |name: &str| ToolSpec {
            name: name.into(),
            description: String::new(),
            parameters: Default::default(),
        };
        let request = Request {
            tools: vec![tool("search")],
            all_tools: vec![tool("stop_music")],
            ..Request::default()
        };
        let opening = Opening::of(&request, true, true);
        assert!(opening.allows("Hello") && opening.allows(&call_opening("search")));
        assert!(!opening.allows(&call_opening("stop_music")));
        assert_eq!(opening.forced(""), "");
    }
}
