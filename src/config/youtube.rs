//! A YouTube video or channel, as people paste it.

use crate::domain::text::pattern;

pub fn video_id(written: &str) -> Result<String, String> {
    let found = pattern!(r"(?:^|[?&]v=|(?i:youtu\.be|/live|/video|/embed|/shorts)/)([\w-]{1,40})(?:$|[?&#]|/$|/(?:livestreaming|edit))")
        .captures(written);
    found
        .map(|found| found[1].to_owned())
        .ok_or(format!("is {written:?}; paste the video's address, or give a channel to youtube.channel"))
}

/// An `@handle`, or a channel's id.
pub fn channel(written: &str) -> Result<String, String> {
    let decoded: String =
        url::form_urlencoded::parse(written.split('?').next().unwrap_or_default().as_bytes())
            .map(|(text, _)| text)
            .collect();
    if let Some(found) = pattern!(r"(?:^|/channel/)(UC[\w-]{22})(?:$|/)").captures(&decoded) {
        return Ok(found[1].to_owned());
    }
    pattern!(r"(?:^|/)@([\w.·-]{1,40})(?:$|/)|^([\w.·-]{1,40})$")
        .captures(&decoded)
        .map(|found| format!("@{}", found.extract::<1>().1[0]))
        .ok_or(format!("is {written:?}; write the channel's handle, such as \"@name\""))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_video_is_found_in_any_of_its_addresses() {
        for written in [
            "aB3_dE6-gH9",
            "https://www.youtube.com/watch?app=desktop&v=aB3_dE6-gH9&t=5",
            "youtu.be/aB3_dE6-gH9?si=x",
            "https://youtube.com/live/aB3_dE6-gH9?feature=share",
            "https://studio.youtube.com/video/aB3_dE6-gH9/livestreaming",
        ] {
            assert_eq!(video_id(written).unwrap(), "aB3_dE6-gH9");
        }
        assert!(video_id("https://www.youtube.com/@nina/live").is_err());
    }

    #[test]
    fn a_channel_is_found_in_any_of_its_addresses() {
        for written in
            ["renée.b", "@renée.b", "www.youtube.com/@ren%C3%A9e.b/live", "https://youtube.com/@renée.b?si=x"]
        {
            assert_eq!(channel(written).unwrap(), "@renée.b");
        }
        let id = "UCaaaaaaaaaaaaaaaaaaaa-_";
        assert_eq!(channel(&format!("https://www.youtube.com/channel/{id}/live")).unwrap(), id);
        assert!(channel("youtube.com/c/nina").is_err() && channel("two words").is_err());
    }
}
