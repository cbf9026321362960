//! Finds the host's face: the one that `stage.avatar` names, or the one in the host's folder.

use std::path::{Path, PathBuf};

use super::assets::shipped;
use super::avatar::{self, Pose};
use super::hosts::{GASTON, PLAIN};
use super::pictures::{Picture, entries};
use super::{Config, UsageError, Vrm};
use crate::domain::Attitude;
use crate::support::files;

#[derive(Clone, Debug, PartialEq)]
pub enum Face {
    Nobody,
    /// He is one drawing, which the stage's style sheet animates.
    Gaston,
    Pictures(Vec<Pose>),
    Model(Vrm),
}

impl Face {
    /// Opens a VRM file, a folder of pictures, or one picture.
    pub fn open(path: &Path) -> Result<Self, UsageError> {
        if path.is_dir() {
            avatar::read(path).map(Self::Pictures)
        } else if files::has_extension(path, &["vrm", "glb"]) {
            Vrm::open(path).map(Self::Model)
        } else {
            Ok(Self::Pictures(vec![Pose::still(Picture::open(path)?)]))
        }
    }

    /// The face that comes with a shipped host.
    fn shipped(id: &str) -> Option<Self> {
        if id == GASTON {
            return Some(Self::Gaston);
        }
        let files = shipped();
        let folder = format!("hosts/{id}/avatar/");
        let picture =
            |name: String| files.get(&format!("{folder}{name}.svg")).map(|bytes| Picture::shipped_svg(bytes));
        let attitudes =
            files.keys().filter_map(|path| path.strip_prefix(&folder)?.strip_suffix("-closed.svg"));
        let pose = |name: &str| {
            let (closed, open) = (picture(format!("{name}-closed"))?, picture(format!("{name}-open"))?);
            Some(Pose { attitude: Attitude(name.to_owned()), closed, open })
        };
        let mut poses: Vec<Pose> = attitudes.filter_map(pose).collect();
        poses.sort_by_key(|pose| pose.attitude != Attitude::default());
        (!poses.is_empty()).then_some(Self::Pictures(poses))
    }

    /// The resting one is first.
    pub fn attitudes(&self) -> Vec<Attitude> {
        match self {
            Self::Nobody => Attitude::standard(),
            Self::Gaston => Attitude::of_gaston(),
            Self::Pictures(poses) => poses.iter().map(|pose| pose.attitude.clone()).collect(),
            Self::Model(model) => model.attitudes(),
        }
    }

    /// The files that the stage page needs for it.
    pub fn files(&self) -> Vec<&Picture> {
        match self {
            Self::Nobody | Self::Gaston => Vec::new(),
            Self::Pictures(poses) => poses.iter().flat_map(|pose| [&pose.closed, &pose.open]).collect(),
            Self::Model(model) => vec![&model.file],
        }
    }
}

impl Config {
    pub fn face(&self) -> Result<Face, UsageError> {
        if let Some(path) = self.face_path() {
            return Face::open(&path);
        }
        let Some(name) = &self.settings.stage.avatar else {
            return Ok(Face::shipped(&self.host_in_use())
                .or_else(|| Face::shipped(PLAIN))
                .unwrap_or(Face::Nobody));
        };
        let lower = name.to_lowercase();
        (lower == "none").then_some(Face::Nobody).or_else(|| Face::shipped(&lower)).ok_or_else(|| {
            UsageError(format!(
                "`stage.avatar`: there is no folder or file {}; give a VRM file, a folder of pictures, or the name of \
                 one in scenes/",
                self.resolve(name).display()
            ))
        })
    }

    /// The operator's own file or folder that the face is read from.
    pub fn face_path(&self) -> Option<PathBuf> {
        let of_host = |id: &str| {
            let in_folder = entries(&self.own(&format!("hosts/{id}"))?);
            let model = in_folder.into_iter().find(|path| files::has_extension(path, &["vrm"]));
            model.or_else(|| self.own(&format!("hosts/{id}/avatar")))
        };
        match &self.settings.stage.avatar {
            Some(name) => self
                .own(&format!("scenes/{name}"))
                .or_else(|| Some(self.resolve(name)).filter(|path| path.exists()))
                .or_else(|| of_host(name)),
            None => of_host(&self.host_in_use()),
        }
    }
}
