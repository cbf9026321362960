//! Loads the stage's scenes, backgrounds and avatar. Each folder in `scenes/` is a scene or an avatar.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use serde::Deserialize;

use super::assets::shipped;
use super::pictures::{Picture, entries, name_of, pictures_in};
use super::{Config, Face, GASTON, UsageError, avatar};
use crate::domain::text::one_line;
use crate::domain::{Attitude, Language, Scene};
use crate::support::files::find_ignoring_case;

const MAX_SCENES: usize = 50;

#[derive(Clone, Debug, PartialEq)]
pub struct StageAssets {
    /// The opening scene is first.
    pub scenes: Vec<Scene>,
    pub backgrounds: BTreeMap<String, Picture>,
    /// For each scene, the OBS scene that goes with it.
    pub obs_scenes: BTreeMap<String, String>,
    pub face: Face,
    pub attitudes: Vec<Attitude>,
    /// The avatars in `scenes/`.
    pub avatars: Vec<String>,
    /// What to do about a folder that could be a scene or an avatar, and is left out.
    pub warning: Option<String>,
}

#[derive(Default, Deserialize)]
struct SceneFile {
    description: Option<String>,
    obs_scene: Option<String>,
    /// Under keys such as `description_fr`.
    #[serde(flatten)]
    translations: BTreeMap<String, String>,
}

fn translation_key(language: Language) -> String {
    format!("description_{}", language.code)
}

/// A scene's background. The user's own picture wins over the `background.svg` that `antenne init` wrote beside it.
fn background_in(folder: &Path) -> Option<PathBuf> {
    let rank =
        |path: &PathBuf| (name_of(path) == "background.svg", !name_of(path).starts_with("background."));
    pictures_in(folder).into_iter().min_by_key(rank)
}

fn is_scene(folder: &Path) -> bool {
    let pictures = pictures_in(folder);
    find_ignoring_case(folder, "scene.toml").is_some()
        || pictures.len() == 1
        || pictures.iter().any(|path| name_of(path).starts_with("background."))
}

fn several_pictures(folder: &Path) -> String {
    format!(
        "{} has several pictures, so it is left out; for a scene, name one of them background, and for an avatar, \
         name them closed and open",
        folder.display()
    )
}

impl Config {
    pub fn stage_assets(&self) -> Result<StageAssets, UsageError> {
        let shipped = shipped();
        let folders = self
            .own("scenes")
            .iter()
            .flat_map(|scenes| entries(scenes))
            .filter(|path| path.is_dir())
            .collect::<Vec<_>>();
        let (own, others): (Vec<PathBuf>, Vec<PathBuf>) =
            folders.into_iter().partition(|folder| is_scene(folder));
        let built_in = shipped
            .keys()
            .filter_map(|path| Some(path.strip_prefix("scenes/")?.strip_suffix("/scene.toml")?.to_owned()));
        let names: BTreeSet<String> = own.iter().map(|folder| name_of(folder)).chain(built_in).collect();
        if names.len() > MAX_SCENES {
            return Err(UsageError(format!(
                "there are {} scenes, and the limit is {MAX_SCENES}; move some away",
                names.len()
            )));
        }
        let opening = self.settings.stage.scene.to_lowercase();
        if !names.contains(&opening) {
            return Err(UsageError(format!(
                "`stage.scene` is {opening:?}, but the scenes are: {}",
                Vec::from_iter(names).join(", ")
            )));
        }
        let in_use = self.face_path();
        let is_unclear = |folder: &PathBuf| {
            let pictures = pictures_in(folder);
            let is_an_avatar =
                Some(folder) == in_use.as_ref() || pictures.iter().any(|path| avatar::names_a_face(path));
            pictures.len() > 1 && !is_an_avatar
        };
        let (unclear, others): (Vec<PathBuf>, Vec<PathBuf>) = others.into_iter().partition(is_unclear);
        let mut backgrounds = BTreeMap::new();
        for name in &names {
            let own =
                own.iter().find(|folder| name_of(folder) == *name).and_then(|folder| background_in(folder));
            let built_in = shipped
                .get(&format!("scenes/{name}/background.svg"))
                .map(|bytes| Picture::shipped_svg(bytes));
            let own = own.map(|path| Picture::open(&path)).transpose()?;
            if let Some(picture) = own.or(built_in) {
                backgrounds.insert(name.clone(), picture);
            }
        }
        let in_order = std::iter::once(&opening).chain(names.iter().filter(|name| **name != opening));
        let scenes: Vec<_> = in_order.map(|name| self.scene(name)).collect::<Result<_, _>>()?;
        let face = self.face()?;
        Ok(StageAssets {
            obs_scenes: scenes
                .iter()
                .filter_map(|(scene, in_obs)| Some((scene.name.clone(), in_obs.clone()?)))
                .collect(),
            scenes: scenes.into_iter().map(|(scene, _)| scene).collect(),
            backgrounds,
            warning: unclear.first().map(|folder| several_pictures(folder)),
            // Gaston keeps his attitudes when he is not drawn, since VTube Studio's hotkeys may be named after them.
            attitudes: if face == Face::Nobody && self.host_in_use() == GASTON {
                Attitude::of_gaston()
            } else {
                face.attitudes()
            },
            face,
            avatars: others
                .iter()
                .filter(|folder| avatar::read(folder).is_ok())
                .map(|folder| name_of(folder))
                .collect(),
        })
    }

    fn scene(&self, name: &str) -> Result<(Scene, Option<String>), UsageError> {
        let path = format!("scenes/{name}/scene.toml");
        let mut file: SceneFile = self.toml(&path)?;
        let is_known = |key: &String| crate::domain::text::pattern!("^description_[a-z]{2,3}$").is_match(key);
        if let Some(key) = file.translations.keys().find(|key| !is_known(key)) {
            return Err(UsageError(format!(
                "{path} has an unknown key `{key}`; the keys are `description`, `obs_scene`, \
                 and a translation such as `description_fr`"
            )));
        }
        let translated = file.translations.remove(&translation_key(self.settings.persona.language));
        let description = one_line(translated.or(file.description).as_deref().unwrap_or(name), 300);
        Ok((Scene { name: name.to_owned(), description }, file.obs_scene))
    }
}
