//! Where the outside programs are.

use std::path::PathBuf;

use super::Config;

const BROWSERS: [&str; 5] = [
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
];

impl Config {
    /// A bare name is looked for on the PATH, with Windows' endings (`npx.cmd`); a path starts from the settings' folder.
    pub fn program(&self, name: &str) -> Option<PathBuf> {
        which::which(if name.contains(std::path::is_separator) { self.resolve(name) } else { name.into() })
            .ok()
    }

    pub fn chromium(&self) -> Option<PathBuf> {
        let found = match &self.settings.browse.chromium {
            Some(none) if none.eq_ignore_ascii_case("none") => None,
            Some(chosen) => self.program(chosen).or(Some(self.resolve(chosen))),
            None => BROWSERS.into_iter().find_map(|name| self.program(name)),
        };
        if cfg!(unix) { found } else { None }
    }

    pub fn ffmpeg(&self) -> Option<PathBuf> {
        let chosen = &self.settings.broadcast.ffmpeg;
        self.program(chosen).or(Some(self.resolve(chosen)).filter(|path| path.is_file()))
    }
}
