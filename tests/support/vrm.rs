//! A VRM model of our own making: a figure of ellipsoids, with a skeleton, toon materials, a texture and expressions.

use std::f32::consts::{PI, TAU};

use serde_json::{Value, json};

type Point = [f32; 3];

/// Each bone, with its parent and where it is in the T-pose. The figure faces +Z, and its left is +X.
fn bones() -> Vec<(String, Option<usize>, Point)> {
    let mut bones = vec![
        ("hips".to_owned(), None, [0.0, 0.9, 0.0]),
        ("spine".to_owned(), Some(0), [0.0, 1.0, 0.0]),
        ("chest".to_owned(), Some(1), [0.0, 1.15, 0.0]),
        ("head".to_owned(), Some(2), [0.0, 1.38, 0.0]),
    ];
    for (side, x) in [("left", 1.0), ("right", -1.0)] {
        let arm = [("UpperArm", [0.17, 1.3]), ("LowerArm", [0.4, 1.3]), ("Hand", [0.62, 1.3])];
        let leg = [("UpperLeg", [0.08, 0.85]), ("LowerLeg", [0.08, 0.45]), ("Foot", [0.08, 0.05])];
        for (mut parent, limb) in [(2, arm), (0, leg)] {
            for (name, [out, up]) in limb {
                bones.push((format!("{side}{name}"), Some(parent), [x * out, up, 0.0]));
                parent = bones.len() - 1;
            }
        }
    }
    bones
}

/// An ellipsoid that moves with one bone.
struct Part {
    bone: String,
    centre: Point,
    radii: Point,
    colour: Point,
    /// Each expression, by its names in 1.0 and 0.x, with the radii that it gives the part.
    shapes: Vec<([&'static str; 2], Point)>,
}

/// The mouth is pure red, the cheeks pure green and the hands pure blue, so that a test can find them in a picture.
fn parts() -> Vec<Part> {
    let part = |bone: &str, centre, radii, colour| Part {
        bone: bone.to_owned(),
        centre,
        radii,
        colour,
        shapes: Vec::new(),
    };
    let (skin, robe) = ([0.95, 0.72, 0.6], [0.3, 0.16, 0.42]);
    let vowels = [
        ("aa", "a", 0.025, 0.04),
        ("ih", "i", 0.06, 0.01),
        ("ou", "u", 0.012, 0.014),
        ("ee", "e", 0.04, 0.022),
        ("oh", "o", 0.02, 0.026),
    ];
    let mut parts = vec![
        part("hips", [0.0, 0.6, 0.0], [0.2, 0.6, 0.14], robe),
        part("chest", [0.0, 1.16, 0.0], [0.18, 0.22, 0.12], robe),
        part("head", [0.0, 1.52, 0.0], [0.14, 0.15, 0.13], skin),
        part("head", [0.0, 1.56, -0.04], [0.165, 0.17, 0.14], [0.5, 0.2, 0.08]),
        Part {
            shapes: vowels.map(|(new, old, width, height)| ([new, old], [width, height, 0.02])).to_vec(),
            ..part("head", [0.0, 1.455, 0.125], [0.025, 0.004, 0.02], [1.0, 0.0, 0.0])
        },
    ];
    for (side, x) in [("left", 1.0), ("right", -1.0)] {
        let eye = part("head", [x * 0.05, 1.54, 0.12], [0.016, 0.024, 0.01], [0.05, 0.05, 0.05]);
        let cheek = part("head", [x * 0.09, 1.49, 0.1], [0.0; 3], [0.0, 1.0, 0.0]);
        parts.extend([
            Part { shapes: vec![(["blink"; 2], [0.018, 0.002, 0.01])], ..eye },
            Part { shapes: vec![(["happy", "joy"], [0.035; 3])], ..cheek },
            part(&format!("{side}UpperArm"), [x * 0.28, 1.3, 0.0], [0.14, 0.05, 0.05], robe),
            part(&format!("{side}LowerArm"), [x * 0.5, 1.3, 0.0], [0.13, 0.045, 0.045], robe),
            part(&format!("{side}Hand"), [x * 0.63, 1.3, 0.0], [0.05; 3], [0.0, 0.0, 1.0]),
        ]);
    }
    parts
}

#[derive(Default)]
struct Buffers {
    bytes: Vec<u8>,
    views: Vec<Value>,
    accessors: Vec<Value>,
}

impl Buffers {
    fn view(&mut self, bytes: &[u8]) -> usize {
        self.views.push(json!({ "buffer": 0, "byteOffset": self.bytes.len(), "byteLength": bytes.len() }));
        self.bytes.extend(bytes);
        self.bytes.resize(self.bytes.len().next_multiple_of(4), 0);
        self.views.len() - 1
    }

    fn accessor(&mut self, bytes: &[u8], count: usize, kind: &str, component: u32) -> usize {
        let view = self.view(bytes);
        self.accessors
            .push(json!({ "bufferView": view, "count": count, "type": kind, "componentType": component }));
        self.accessors.len() - 1
    }

    fn floats<const N: usize>(&mut self, items: &[[f32; N]], kind: &str) -> usize {
        let at = self.accessor(bytemuck::cast_slice(items.as_flattened()), items.len(), kind, 5126);
        for (bound, pick) in [("min", f32::min as fn(f32, f32) -> f32), ("max", f32::max)] {
            self.accessors[at][bound] =
                (0..N).map(|axis| items.iter().map(|item| item[axis]).reduce(pick)).collect();
        }
        at
    }
}

/// A model in VRM 1.0, or else 0.x. It has 30 triangles for each `detail` squared.
pub fn model(is_new: bool, detail: u32) -> Vec<u8> {
    // A 0.x model faces the other way.
    let turned = |[x, y, z]: Point| if is_new { [x, y, z] } else { [-x, y, -z] };
    let (bones, mut buffers) = (bones(), Buffers::default());
    let mut nodes: Vec<Value> = (0..bones.len())
        .map(|at| {
            let (name, parent, place) = &bones[at];
            let origin = parent.map_or([0.0; 3], |parent| bones[parent].2);
            let children: Vec<usize> = (0..bones.len()).filter(|&other| bones[other].1 == Some(at)).collect();
            json!({ "name": name, "translation": turned([0, 1, 2].map(|axis| place[axis] - origin[axis])), "children": children })
        })
        .collect();
    let unbind = |(_, _, place): &(String, _, Point)| {
        let [x, y, z] = turned(*place);
        [1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.0, 1.0, 0.0, -x, -y, -z, 1.0]
    };
    let unbound = buffers.floats(&Vec::from_iter(bones.iter().map(unbind)), "MAT4");

    let side = detail + 1;
    let grid: Vec<[f32; 2]> =
        (0..side * side).map(|at| [at % side, at / side].map(|step| step as f32 / detail as f32)).collect();
    let sphere: Vec<Point> = grid
        .iter()
        .map(|[u, v]| [(PI * v).sin() * (TAU * u).sin(), (PI * v).cos(), (PI * v).sin() * (TAU * u).cos()])
        .collect();
    let corners = (0..detail * detail).map(|at| at / detail * side + at % detail);
    let triangles: Vec<u32> =
        corners.flat_map(|at| [at, at + side, at + 1, at + 1, at + side, at + side + 1]).collect();
    let indices = buffers.accessor(bytemuck::cast_slice(&triangles), triangles.len(), "SCALAR", 5125);
    let normals = buffers.floats(&Vec::from_iter(sphere.iter().copied().map(turned)), "VEC3");
    let (mapping, weights) =
        (buffers.floats(&grid, "VEC2"), buffers.floats(&vec![[1.0, 0.0, 0.0, 0.0]; grid.len()], "VEC4"));

    let (mut meshes, mut materials, mut presets, mut groups) = (Vec::new(), Vec::new(), json!({}), json!({}));
    for (at, part) in parts().into_iter().enumerate() {
        let mut ellipsoid = |centre: Point, radii: Point| {
            let points = sphere
                .iter()
                .map(|unit| turned([0, 1, 2].map(|axis| centre[axis] + radii[axis] * unit[axis])));
            buffers.floats(&Vec::from_iter(points), "VEC3")
        };
        let position = ellipsoid(part.centre, part.radii);
        let mut targets = Vec::new();
        for (index, ([new, old], radii)) in part.shapes.iter().enumerate() {
            targets.push(json!({ "POSITION": ellipsoid([0.0; 3], [0, 1, 2].map(|axis| radii[axis] - part.radii[axis])) }));
            let add = |list: &mut Value, bind: Value| {
                *list = list.as_array().into_iter().flatten().cloned().chain([bind]).collect()
            };
            add(
                &mut presets[new]["morphTargetBinds"],
                json!({ "node": nodes.len(), "index": index, "weight": 1 }),
            );
            add(&mut groups[old]["binds"], json!({ "mesh": at, "index": index, "weight": 100 }));
            groups[old]["presetName"] = json!(old);
        }
        let bone = bones.iter().position(|(name, ..)| *name == part.bone).unwrap() as u8;
        let joints = buffers.accessor(&[bone, 0, 0, 0].repeat(grid.len()), grid.len(), "VEC4", 5121);
        let attributes = json!({ "POSITION": position, "NORMAL": normals, "TEXCOORD_0": mapping, "JOINTS_0": joints, "WEIGHTS_0": weights });
        let mut primitive = json!({ "attributes": attributes, "indices": indices, "material": at });
        if !targets.is_empty() {
            primitive["targets"] = targets.into();
        }
        meshes.push(json!({ "primitives": [primitive] }));
        nodes.push(json!({ "mesh": at, "skin": 0 }));
        let [red, green, blue] = part.colour;
        let outline = if part.shapes.is_empty() { "worldCoordinates" } else { "none" };
        let toon = json!({ "specVersion": "1.0", "shadeColorFactor": part.colour.map(|share| share * 0.6), "outlineWidthMode": outline, "outlineWidthFactor": 0.002 });
        let base = json!({ "baseColorFactor": [red, green, blue, 1.0], "baseColorTexture": { "index": 0 }, "metallicFactor": 0 });
        materials
            .push(json!({ "pbrMetallicRoughness": base, "extensions": { "VRMC_materials_mtoon": toon } }));
    }

    let mut texture = std::io::Cursor::new(Vec::new());
    let weave = image::RgbImage::from_fn(8 * detail, 8 * detail, |x, y| {
        image::Rgb([255 - 12 * ((x ^ y) & 1) as u8; 3])
    });
    weave.write_to(&mut texture, image::ImageFormat::Png).unwrap();
    let texture = buffers.view(texture.get_ref());
    let numbered = bones
        .iter()
        .enumerate()
        .map(|(node, (name, ..))| (name.clone(), json!({ "bone": name, "node": node })));
    let (name, extension) = if is_new {
        let meta = json!({ "name": "Figure", "authors": ["antenne"], "licenseUrl": "https://vrm.dev/licenses/1.0/", "avatarPermission": "everyone", "commercialUsage": "corporation" });
        let humanoid = json!({ "humanBones": serde_json::Map::from_iter(numbered) });
        (
            "VRMC_vrm",
            json!({ "specVersion": "1.0", "meta": meta, "humanoid": humanoid, "expressions": { "preset": presets } }),
        )
    } else {
        let humanoid = json!({ "humanBones": Vec::from_iter(numbered.map(|(_, bone)| bone)) });
        let shapes = json!({ "blendShapeGroups": Vec::from_iter(groups.as_object().unwrap().values()) });
        (
            "VRM",
            json!({ "specVersion": "0.0", "meta": { "title": "Figure" }, "humanoid": humanoid, "blendShapeMaster": shapes }),
        )
    };
    let roots: Vec<usize> = [0].into_iter().chain(bones.len()..nodes.len()).collect();
    let description = json!({
        "asset": { "version": "2.0" }, "extensionsUsed": [name, "VRMC_materials_mtoon"], "extensions": { name: extension },
        "scene": 0, "scenes": [{ "nodes": roots }], "nodes": nodes, "meshes": meshes, "materials": materials,
        "skins": [{ "joints": Vec::from_iter(0..bones.len()), "inverseBindMatrices": unbound }],
        "textures": [{ "source": 0 }], "images": [{ "bufferView": texture, "mimeType": "image/png" }],
        "buffers": [{ "byteLength": buffers.bytes.len() }], "bufferViews": buffers.views, "accessors": buffers.accessors,
    });
    let mut json = description.to_string().into_bytes();
    json.resize(json.len().next_multiple_of(4), b' ');
    let size = |bytes: usize| (bytes as u32).to_le_bytes();
    let whole = 28 + json.len() + buffers.bytes.len();
    [
        b"glTF",
        &size(2)[..],
        &size(whole),
        &size(json.len()),
        b"JSON",
        &json,
        &size(buffers.bytes.len()),
        b"BIN\0",
        &buffers.bytes,
    ]
    .concat()
}
