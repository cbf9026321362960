use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "&'static str")]
pub enum Language {
    #[default]
    English,
    French,
    /// For a salon only, like Mandarin.
    Spanish,
    Mandarin,
}

impl Language {
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::French => "fr",
            Self::Spanish => "es",
            Self::Mandarin => "zh",
        }
    }

    /// Whether the host has prompts and spoken forms in it.
    pub fn is_hosted(self) -> bool {
        matches!(self, Self::English | Self::French)
    }

    pub fn pick<T>(self, english: T, french: T) -> T {
        if self == Self::French { french } else { english }
    }
}

impl From<Language> for &'static str {
    fn from(language: Language) -> Self {
        language.code()
    }
}

impl TryFrom<String> for Language {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        match name.trim().to_lowercase().split(['-', '_']).next() {
            Some("en" | "english") => Ok(Self::English),
            Some("fr" | "french" | "français" | "francais") => Ok(Self::French),
            Some("es" | "spanish" | "español" | "espanol") => Ok(Self::Spanish),
            Some("zh" | "cmn" | "mandarin" | "chinese" | "中文") => Ok(Self::Mandarin),
            _ => Err(format!(
                "{name:?} is not a language of the host; write \"en\" or \"fr\", or for a salon \"es\" or \"zh\""
            )),
        }
    }
}
