//! A streamer's own avatar: a folder of pictures, named as PNG-tubers name them.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::UsageError;
use super::pictures::{Picture, entries, name_of, pictures_in};
use crate::domain::Attitude;
use crate::domain::text::{pattern, plain_words};
use crate::script::listed;

pub const MAX_ATTITUDES: usize = 24;
const OPEN: &str = "open opened talk talking talks speak speaking speech active on loud ouvert ouverte parle";
const CLOSED: &str = "closed close shut idle silent quiet inactive off mute muted rest ferme fermee";
/// A mouth or eyes between open and closed, which is not used.
const BETWEEN: &str = "half halfopen mid semi partial partly ajar";
const FILLER: &str = "mouth bouche avatar png";
/// The resting pose is the first of these attitudes that the avatar has.
const RESTS: [&str; 5] = ["", "calm", "neutral", "default", "normal"];

#[derive(Clone, Debug, PartialEq)]
pub struct Pose {
    pub attitude: Attitude,
    pub closed: Picture,
    pub open: Picture,
}

impl Pose {
    /// One picture, which moves as a whole while the host speaks.
    pub fn still(picture: Picture) -> Self {
        Self { attitude: Attitude::default(), closed: picture.clone(), open: picture }
    }
}

/// The words of a picture's attitude, and whether its mouth is open. `None` for a picture that is not used,
/// such as a blink.
fn read_name(name: &str) -> Option<(Vec<String>, bool)> {
    let humps = name.chars().zip(name.chars().skip(1).chain([' ']));
    let spaced: String = humps
        .flat_map(|(c, next)| {
            [Some(c), (c.is_lowercase() && (next.is_uppercase() || next.is_numeric())).then_some(' ')]
        })
        .flatten()
        .collect();
    let mut words: Vec<String> = plain_words(&spaced).iter().flat_map(|word| unglued(word)).collect();
    if words.iter().any(|word| listed(BETWEEN, word)) {
        return None;
    }
    if let Some(at) =
        words.windows(2).position(|pair| listed("no not", &pair[0]) && pair[1].starts_with("blink"))
    {
        words.drain(at..at + 2);
    }
    if let Some(eyes) = words.iter().position(|word| word == "eyes" || word == "eye") {
        let is_state =
            |at: &usize| words.get(*at).is_some_and(|word| listed("open opened closed close shut", word));
        // "open eyes closed mouth" puts each state before its noun; "eyes open mouth closed" after it.
        let nouns_last = words
            .iter()
            .rposition(|word| listed("eyes eye mouth", word))
            .is_some_and(|noun| !is_state(&(noun + 1)));
        if let Some(state) = Some(if nouns_last { eyes.wrapping_sub(1) } else { eyes + 1 }).filter(is_state) {
            let open = words[state].starts_with("open");
            words.drain(state.min(eyes)..=state.max(eyes));
            if !open {
                return None;
            }
        }
    }
    if words.iter().any(|word| word.starts_with("blink")) {
        return None;
    }
    let open =
        words.iter().any(|word| listed(OPEN, word)) && !words.iter().any(|word| listed("not no non", word));
    words.retain(|word| ![OPEN, CLOSED, FILLER, "not no non"].iter().any(|list| listed(list, word)));
    Some((words, open))
}

/// Cuts "closedmouth" and "happyopen" into their words.
fn unglued(word: &str) -> Vec<String> {
    let ending = pattern!(
        r"^(.+?)(mouth|eyes?|blink(?:ing)?|open(?:ed)?|closed?|talk(?:ing)?|speak(?:ing)?|idle|half)$"
    );
    match ending.captures(word) {
        Some(parts) => [unglued(&parts[1]), vec![parts[2].to_owned()]].concat(),
        None => vec![word.to_owned()],
    }
}

/// Whether a picture's name says something of a mouth or of eyes.
pub fn names_a_face(picture: &Path) -> bool {
    let stem = picture.file_stem().unwrap_or_default().to_string_lossy();
    read_name(&stem).is_none_or(|(other_words, _)| other_words.concat() != plain_words(&stem).concat())
}

/// Reads the poses in `folder`, with the resting pose first.
pub fn read(folder: &Path) -> Result<Vec<Pose>, UsageError> {
    let stem = |path: &Path| path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
    let loose = pictures_in(folder).into_iter().map(|path| (stem(&path), path));
    let nested = entries(folder).into_iter().flat_map(|inner| {
        pictures_in(&inner)
            .into_iter()
            .map(move |path| (format!("{} {}", name_of(&inner), stem(&path)), path))
    });
    let mut files: Vec<(Vec<String>, bool, PathBuf)> = loose
        .chain(nested)
        .filter_map(|(name, path)| read_name(&name).map(|(words, open)| (words, open, path)))
        .collect();
    match &mut files[..] {
        [first, second] if ![&first.2, &second.2].iter().all(|path| stem(path).ends_with("-closed")) => {
            // Two pictures are one attitude, whatever they are called, unless both say that the mouth is closed.
            second.1 = !first.1;
            first.0.clear();
            second.0.clear();
        }
        [] => {
            return Err(UsageError(format!(
                "`stage.avatar`: {} has no picture; give it two, such as closed.png and open.png (PNG, GIF, WebP or SVG)",
                folder.display()
            )));
        }
        _ => {}
    }
    // A word that every file has is the character's name.
    let shared: Vec<String> =
        files[0].0.iter().filter(|word| files.iter().all(|file| file.0.contains(word))).cloned().collect();
    let mut pairs: BTreeMap<String, [Option<PathBuf>; 2]> = BTreeMap::new();
    for (mut words, open, path) in files {
        words.retain(|word| !shared.contains(word));
        pairs.entry(words.join("-").chars().take(30).collect()).or_default()[usize::from(open)]
            .get_or_insert(path);
    }
    if pairs.len() > MAX_ATTITUDES {
        return Err(UsageError(format!(
            "`stage.avatar`: {} has {} attitudes, and the limit is {MAX_ATTITUDES}; move some away",
            folder.display(),
            pairs.len()
        )));
    }
    let mut pairs = Vec::from_iter(pairs);
    pairs.sort_by_key(|(name, _)| RESTS.iter().position(|rest| rest == name).unwrap_or(RESTS.len()));
    let unnamed = if pairs.iter().any(|(name, _)| name == "calm") { "rest" } else { "calm" };
    let pose = |(name, [closed, open]): (String, [Option<PathBuf>; 2])| {
        let picture = |own: &Option<PathBuf>, other: &Option<PathBuf>| {
            Picture::open(own.as_deref().or(other.as_deref()).unwrap_or(folder))
        };
        let attitude = Attitude(if name.is_empty() { unnamed.to_owned() } else { name });
        Ok(Pose { attitude, closed: picture(&closed, &open)?, open: picture(&open, &closed)? })
    };
    pairs.into_iter().map(pose).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::config::Content;

    fn poses(files: &[&str]) -> Result<Vec<String>, UsageError> {
        let folder = tempfile::tempdir().unwrap();
        for file in files.iter().map(|file| folder.path().join(file)) {
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(&file, if name_of(&file).contains("broken") { "hello" } else { "GIF89a" })
                .unwrap();
        }
        let file = |picture: &Picture| match &picture.content {
            Content::File(path) => path.strip_prefix(folder.path()).unwrap().display().to_string(),
            Content::Shipped(_) => unreachable!(),
        };
        Ok(read(folder.path())?
            .iter()
            .map(|pose| format!("{}: {}, {}", pose.attitude.0, file(&pose.closed), file(&pose.open)))
            .collect())
    }

    #[test]
    fn two_pictures_are_enough_whatever_their_names() {
        for [closed, open] in [
            ["idle.PNG", "Talking.gif"],
            ["1.png", "2.png"],
            ["zoe_quiet.webp", "active.png"],
            ["notTalking.png", "Talking.png"],
        ] {
            assert_eq!(
                poses(&[open, closed, "notes.txt", "._idle.png"]).unwrap(),
                [format!("calm: {closed}, {open}")]
            );
        }
    }

    #[test]
    fn attitudes_come_from_names_or_folders_and_the_rest_is_first() {
        let named = [
            "Zoe Angry - Mouth Open.png",
            "Zoe Angry - Mouth Closed.png",
            "zoe_neutral.png",
            "zoe_neutral_talk.png",
            "ZoeSad.png",
            "zoe_neutral_blink.png",
        ];
        assert_eq!(
            poses(&named).unwrap(),
            [
                "neutral: zoe_neutral.png, zoe_neutral_talk.png",
                "angry: Zoe Angry - Mouth Closed.png, Zoe Angry - Mouth Open.png",
                "sad: ZoeSad.png, ZoeSad.png"
            ]
        );
        assert_eq!(
            poses(&["closed.png", "open.png", "Happy/open.png", "Happy/closed.png"]).unwrap(),
            ["calm: closed.png, open.png", "happy: Happy/closed.png, Happy/open.png"]
        );
    }

    #[test]
    fn closed_eyes_are_not_a_closed_mouth() {
        for style in ["eyes_{e}_mouth_{m}.png", "{m}Mouth{e}Eyes.png", "{e} eyes {m} mouth.png"] {
            let name = |eyes: &str, mouth: &str| style.replace("{e}", eyes).replace("{m}", mouth);
            let files = [
                name("Open", "Closed"),
                name("Open", "Open"),
                name("Closed", "Open"),
                name("Closed", "Closed"),
            ];
            assert_eq!(
                poses(&files.each_ref().map(String::as_str)).unwrap(),
                [format!("calm: {}, {}", files[0], files[1])]
            );
        }
    }

    #[test]
    fn glued_names_blinks_and_half_open_mouths_make_one_attitude_that_talks() {
        let glued = ["closedmouth.png", "openmouth.png", "closeblink.png", "openblink.png"];
        assert_eq!(poses(&glued).unwrap(), ["calm: closedmouth.png, openmouth.png"]);
        let files: Vec<String> = ["open", "closed"]
            .iter()
            .flat_map(|eyes| ["closed", "half", "open"].map(|mouth| format!("eyes-{eyes}-mouth-{mouth}.png")))
            .collect();
        assert_eq!(
            poses(&Vec::from_iter(files.iter().map(String::as_str))).unwrap(),
            ["calm: eyes-open-mouth-closed.png, eyes-open-mouth-open.png"]
        );
    }

    #[test]
    fn pictures_with_no_open_mouth_are_attitudes_that_stay_still() {
        assert_eq!(poses(&["only.png"]).unwrap(), ["calm: only.png, only.png"]);
        assert_eq!(
            poses(&["joy-closed.png", "calm-closed.png"]).unwrap(),
            ["calm: calm-closed.png, calm-closed.png", "joy: joy-closed.png, joy-closed.png"]
        );
    }

    #[test]
    fn what_cannot_be_shown_is_named() {
        assert!(poses(&["notes.txt"]).unwrap_err().0.contains("has no picture"));
        assert!(poses(&["broken.png", "open.png"]).unwrap_err().0.contains("broken.png: it is not a PNG"));
    }
}
