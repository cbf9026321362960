//! What antenne needs to know of a VRM file. The stage page reads the model itself.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use serde_json::Value;

use super::UsageError;
use super::pictures::Picture;
use crate::domain::Attitude;
use crate::domain::text::one_line;

pub const MAX_BYTES: u64 = 100 << 20;
const MAX_DESCRIPTION_BYTES: u64 = 16 << 20;
/// The only licence that three-vrm opens a 1.0 model under.
const LICENCE: &str = "https://vrm.dev/licenses/1.0/";
/// Each mood by its name in 1.0, which is also its attitude, and by its name in 0.x.
const MOODS: [(&str, &str); 5] =
    [("happy", "joy"), ("relaxed", "fun"), ("sad", "sorrow"), ("angry", "angry"), ("surprised", "surprised")];
/// Each needs a decoder that the stage does not have.
const COMPRESSIONS: [&str; 3] =
    ["KHR_draco_mesh_compression", "KHR_texture_basisu", "EXT_meshopt_compression"];

#[derive(Clone, Debug, PartialEq)]
pub struct Vrm {
    pub file: Picture,
    /// The moods that the model has an expression for.
    moods: Vec<&'static str>,
    /// What the streamer should know before using it: its author's terms, and what it cannot do.
    pub notes: Vec<String>,
}

impl Vrm {
    pub fn open(path: &Path) -> Result<Self, UsageError> {
        let refuse = |why: &str| UsageError(format!("`stage.avatar`: {}: {why}", path.display()));
        let file = File::open(path).map_err(|error| refuse(&error.to_string()))?;
        let metadata = file.metadata().map_err(|error| refuse(&error.to_string()))?;
        let description = description(file, metadata.len()).map_err(|why| refuse(&why))?;
        let (moods, notes) = read(&description).map_err(refuse)?;
        Ok(Self { file: Picture::of_file(path, &metadata, "model/gltf-binary".to_owned()), moods, notes })
    }

    pub fn attitudes(&self) -> Vec<Attitude> {
        let moods = self.moods.iter().map(|&mood| Attitude(mood.to_owned()));
        Attitude::standard().into_iter().chain(moods).collect()
    }
}

/// The JSON that opens a binary glTF file of `length` bytes.
fn description(mut file: impl Read, length: u64) -> Result<Value, String> {
    if length > MAX_BYTES {
        return Err(format!("it is larger than {} MiB; export it with smaller textures", MAX_BYTES >> 20));
    }
    let not_a_model = || "it is not a VRM model; export it again as VRM".to_owned();
    let mut header = [[0u8; 4]; 5];
    file.read_exact(header.as_flattened_mut()).map_err(|_| not_a_model())?;
    let [magic, _version, whole, json_bytes, kind] = header;
    if &magic != b"glTF" || &kind != b"JSON" {
        return Err(not_a_model());
    }
    if u64::from(u32::from_le_bytes(whole)) > length {
        return Err("it is cut short; download it again".to_owned());
    }
    let mut json = Vec::new();
    let wanted = u64::from(u32::from_le_bytes(json_bytes)).min(MAX_DESCRIPTION_BYTES);
    file.take(wanted).read_to_end(&mut json).map_err(|error| error.to_string())?;
    serde_json::from_slice(&json).map_err(|_| not_a_model())
}

/// The moods, and the notes.
fn read(description: &Value) -> Result<(Vec<&'static str>, Vec<String>), &'static str> {
    let (new, old) = (&description["extensions"]["VRMC_vrm"], &description["extensions"]["VRM"]);
    let mut required = description["extensionsRequired"].as_array().into_iter().flatten();
    if required.any(|name| COMPRESSIONS.iter().any(|compression| name == compression)) {
        return Err("it is compressed; export it again without compression");
    }
    let meta = match (new.is_object(), old.is_object()) {
        (true, _) if new["meta"]["licenseUrl"] != LICENCE => {
            return Err(
                "it is not under the VRM licence, so it cannot be shown; ask its author for one that is",
            );
        }
        (true, _) => &new["meta"],
        (_, true) => &old["meta"],
        _ => {
            return Err(
                "it is a 3D model, but not a VRM one; export it as VRM, from VRoid Studio or Blender",
            );
        }
    };
    let has = |name: &str, old_name: &str| {
        let mut groups = old["blendShapeMaster"]["blendShapeGroups"].as_array().into_iter().flatten();
        let is_it = |field: &Value| field.as_str().is_some_and(|own| own.eq_ignore_ascii_case(old_name));
        new["expressions"]["preset"][name].is_object()
            || groups.any(|group| is_it(&group["presetName"]) || is_it(&group["name"]))
    };
    let author =
        one_line(meta["authors"][0].as_str().or(meta["author"].as_str()).unwrap_or("its author"), 60);
    let is_for_everyone = meta["avatarPermission"] == "everyone" || meta["allowedUserName"] == "Everyone";
    let may_earn = ["personalProfit", "corporation"].iter().any(|&usage| meta["commercialUsage"] == usage)
        || meta["commercialUssageName"] == "Allow";
    let needs_credit = if new.is_object() {
        meta["creditNotation"] != "unnecessary"
    } else {
        meta["licenseName"].as_str().is_some_and(|name| name.starts_with("CC_BY"))
    };
    let notes = [
        (!has("aa", "a"), "This model has no mouth shapes, so its lips stay still.".to_owned()),
        (!is_for_everyone, format!("Its licence lets only {author}, or those they allow, perform as it.")),
        (!may_earn, "Its licence does not allow earning money with it.".to_owned()),
        (needs_credit, format!("Its licence asks you to credit {author}.")),
    ];
    let moods = MOODS.into_iter().filter(|(name, old_name)| has(name, old_name)).map(|(name, _)| name);
    Ok((moods.collect(), notes.into_iter().filter(|(holds, _)| *holds).map(|(_, note)| note).collect()))
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    fn file_of(description: &Value) -> Vec<u8> {
        let json = description.to_string().into_bytes();
        let size = |extra: usize| ((json.len() + extra) as u32).to_le_bytes();
        [b"glTF", &2u32.to_le_bytes()[..], &size(20), &size(0), b"JSON", &json].concat()
    }

    fn open(bytes: &[u8]) -> Result<(Vec<&'static str>, Vec<String>), String> {
        Ok(read(&description(bytes, bytes.len() as u64)?)?)
    }

    fn old_model() -> Vec<u8> {
        let groups = json!([{ "presetName": "a" }, { "presetName": "joy" }, { "name": "Surprised" }]);
        let meta = json!({ "author": "Ada", "allowedUserName": "Everyone", "commercialUssageName": "Allow", "licenseName": "CC_BY" });
        file_of(
            &json!({ "extensions": { "VRM": { "meta": meta, "blendShapeMaster": { "blendShapeGroups": groups } } } }),
        )
    }

    #[test]
    fn both_versions_give_their_moods_and_their_terms() {
        let credit = "Its licence asks you to credit Ada.".to_owned();
        assert_eq!(open(&old_model()).unwrap(), (vec!["happy", "surprised"], vec![credit]));
        let new = json!({ "meta": { "licenseUrl": LICENCE, "authors": ["Bo"] }, "expressions": { "preset": { "sad": {} } } });
        let (moods, notes) = open(&file_of(&json!({ "extensions": { "VRMC_vrm": new } }))).unwrap();
        assert_eq!((moods, notes.len()), (vec!["sad"], 4));
    }

    #[test]
    fn what_the_stage_could_not_show_is_refused_with_its_cause() {
        let model = old_model();
        for (bytes, cause) in [
            (b"hello".to_vec(), "not a VRM model"),
            (model[..model.len() - 1].to_vec(), "cut short"),
            (file_of(&json!({ "asset": {} })), "not a VRM one"),
            (file_of(&json!({ "extensions": { "VRMC_vrm": {} } })), "licence"),
            (file_of(&json!({ "extensionsRequired": ["KHR_texture_basisu"] })), "compressed"),
        ] {
            assert!(open(&bytes).unwrap_err().contains(cause), "{cause}");
        }
    }

    #[test]
    fn a_damaged_file_never_panics() {
        let mut random = fastrand::Rng::with_seed(1);
        let outcomes = (0..2000).map(|_| {
            let mut bytes = old_model();
            let at = random.usize(..bytes.len());
            bytes[at] = random.u8(..);
            open(&bytes).is_ok()
        });
        assert!((1..2000).contains(&outcomes.filter(|&opens| opens).count()));
    }
}
