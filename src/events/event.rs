//! From an event's fields to what the show is told. No field gives a role, so no event can moderate.

use super::amount;
use super::fields::Fields;
use crate::domain::text::{one_line, plain_words};
use crate::domain::{
    Alert, AlertKind, ChatMessage, Happening, Inbound, MessageId, Source, Supporter, Viewer,
};

const MAX_PLATFORM_CHARS: usize = 20;
const MAX_USER_CHARS: usize = 100;
const MAX_ID_CHARS: usize = 200;
const MAX_HAPPENING_CHARS: usize = 300;
const MAX_MONTHS: u32 = 1200;

pub struct Reported {
    /// The same for two reports of one event.
    pub id: String,
    pub inbound: Inbound,
    /// Why a tip is thanked without its amount.
    pub warning: Option<String>,
}

pub fn read(fields: &Fields) -> Result<Reported, String> {
    let bounded = |key: &str, max_chars: usize| {
        let text = one_line(&fields.text(key), max_chars + 2);
        Some(text)
            .filter(|text| text.chars().count() <= max_chars)
            .ok_or(format!("{key} may have {max_chars} characters"))
    };
    let kind = fields.text("kind").to_lowercase();
    let platform = plain_words(&bounded("platform", MAX_PLATFORM_CHARS)?)
        .concat()
        .replace(|c: char| !c.is_ascii_alphanumeric(), "");
    let platform = if platform.is_empty() { Viewer::ELSEWHERE } else { &platform };
    let user = bounded("user", MAX_USER_CHARS)?;
    let user = user.trim_start_matches('@');
    // Following again must not earn a second thank-you.
    let own_id = if kind == "follow" { user.to_lowercase() } else { bounded("id", MAX_ID_CHARS)? };
    let own_id = Some(own_id).filter(|id| !id.is_empty());
    let id = format!("{platform}:{kind}:{}", own_id.unwrap_or_else(|| format!("{:x}", fastrand::u128(..))));
    let is_public = match fields.text("public").to_lowercase().as_str() {
        "" => !fields.is_unfilled("public"),
        "true" | "1" | "yes" => true,
        "false" | "0" | "no" => false,
        _ => return Err("public must be true or false".to_owned()),
    };
    // Even under the platform `twitch`, this is never one of the viewers whom Twitch itself has vouched for.
    let viewer =
        (is_public && !user.is_empty()).then(|| Viewer::with_free_name(platform, &user.to_lowercase(), user));
    let text = if is_public { one_line(&fields.text("text"), ChatMessage::MAX_CHARS) } else { String::new() };
    let alert = |kind, by| {
        let at = jiff::Timestamp::now().as_second();
        Inbound::Alert(Alert {
            id: MessageId(id.clone()),
            source: Source::Events,
            kind,
            by,
            reward: String::new(),
            at,
        })
    };
    let by = Supporter { viewer: viewer.clone(), count: 1, text: text.clone(), ..Supporter::default() };
    let mut warning = None;
    let inbound = match kind.as_str() {
        "chat" | "happening" if text.is_empty() => return Err(format!("a {kind} needs a text")),
        "chat" | "follow" | "sub" if user.is_empty() => return Err(format!("a {kind} needs a user")),
        "chat" => Inbound::Chat(ChatMessage::new(id.clone(), viewer.ok_or("a chat needs a user")?, &text)),
        "happening" => Inbound::Happening(Happening { text: one_line(&text, MAX_HAPPENING_CHARS), viewer }),
        "follow" => alert(AlertKind::Follow, Supporter { text: String::new(), ..by }),
        "sub" => alert(AlertKind::Sub, Supporter { months: months(&fields.text("months"))?, ..by }),
        "tip" => {
            // A number in JSON has a decimal point, however many digits follow it.
            let written = fields
                .number("amount")
                .map_or_else(|| fields.text("amount"), |number| format!("{number:.2}"));
            let amount = amount::read(&written, &fields.text("currency"));
            warning = amount.as_ref().err().map(|why| format!("a tip is thanked without its amount; {why}"));
            alert(AlertKind::Tip, Supporter { amount: amount.ok(), ..by })
        }
        _ => return Err("kind must be chat, tip, follow, sub or happening".to_owned()),
    };
    Ok(Reported { id, inbound, warning })
}

fn months(written: &str) -> Result<u32, String> {
    let months = if written.is_empty() { Some(1) } else { written.parse().ok() };
    months
        .filter(|months| *months <= MAX_MONTHS)
        .ok_or(format!("months must be a whole number, up to {MAX_MONTHS}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::domain::Role;

    fn event(query: &str, body: &str) -> Result<Inbound, String> {
        Ok(read(&Fields::read(query, body.as_bytes())?)?.inbound)
    }

    fn chat(query: &str, body: &str) -> ChatMessage {
        let Ok(Inbound::Chat(message)) = event(query, body) else { panic!("{query} {body}") };
        message
    }

    #[test]
    fn a_message_is_the_same_however_it_is_sent() {
        let usual = chat("token=x&kind=chat&platform=kick&id=7&user=Nina&text=fish+%26+%22chips%22", "");
        assert_eq!((&*usual.viewer.login, &*usual.text), ("kick:nina", "fish & \"chips\""));
        for (query, body) in [
            (
                "",
                "\u{FEFF}{\"Kind\":\"CHAT\",\"platform\":\"Kick\",\"id\":7,\"user\":\" @Nina\",\"text\":\"fish & \\\"chips\\\"\",\"amount\":null}",
            ),
            ("token=x", "kind=chat&platform=kick&id=7&user=Nina&text=fish%20%26%20%22chips%22\r\n"),
            ("kind=chat&platform=kick&id=7&user=Nina", "fish & \"chips\""),
        ] {
            assert_eq!(chat(query, body), usual);
        }
    }

    #[test]
    fn a_viewers_words_cannot_add_fields_or_powers() {
        assert!(event("kind=chat&user=Nina&text=hi&user=Alex", "").unwrap_err().contains("twice"));
        assert!(
            event("", r#"{"kind":"chat","user":"Nina","text":"hi","KIND":"tip"}"#)
                .unwrap_err()
                .contains("twice")
        );
        assert_eq!(chat("kind=chat&user=Nina", r#"{"amount":5}"#).text, r#"{"amount":5}"#);
        let message = chat("kind=chat&platform=twitch&user=buy.example.com&text=!pause&role=moderator", "");
        assert_eq!((message.role, message.viewer.is_on_twitch()), (Role::Viewer, false));
        assert_eq!(message.viewer.name, "buy example com");
    }

    #[test]
    fn a_private_tip_keeps_only_its_amount() {
        let Ok(Inbound::Alert(tip)) =
            event("kind=tip&user=Jo&text=hi&amount=3&currency=eur&public=False", "")
        else {
            panic!()
        };
        assert_eq!(
            tip.by,
            Supporter { count: 1, amount: amount::read("3", "EUR").ok(), ..Supporter::default() }
        );
    }

    #[test]
    fn unfilled_variables_are_no_values_and_a_follower_has_one_id() {
        let reported = |query| read(&Fields::read(query, b"").unwrap()).unwrap();
        for query in ["kind=tip&user=$username&id=$messageid", "kind=tip&user=Jo&public=%isPublic%&id=/$id$/"]
        {
            assert!(matches!(reported(query).inbound, Inbound::Alert(tip) if tip.by.viewer.is_none()));
            assert_ne!(reported(query).id, reported(query).id);
        }
        assert_eq!(reported("kind=follow&user=Jo&id=1").id, reported("kind=follow&user=JO&id=2").id);
        assert!(reported("kind=tip&user=Jo&amount=5").warning.unwrap().contains("a currency"));
    }

    #[test]
    fn no_request_panics() {
        let parts = [
            "kind=",
            "tip",
            "chat",
            "sub",
            "&",
            "user=",
            "amount=",
            "months=",
            "platform=",
            "currency=",
            "%",
            "é",
            "{",
            "\"",
            ":",
            ",",
            ".",
            "9",
            "€",
            "}",
            " ",
            "-",
            "text=",
        ];
        let mut random = fastrand::Rng::with_seed(5);
        let mut text = |start: &str| {
            (0..random.usize(..14))
                .fold(start.to_owned(), |text, _| text + parts[random.usize(..parts.len())])
        };
        let outcomes =
            Vec::from_iter((0..20_000).map(|_| event(&text("kind=tip&amount="), &text("")).is_ok()));
        assert!(outcomes.contains(&true) && outcomes.contains(&false));
    }
}
