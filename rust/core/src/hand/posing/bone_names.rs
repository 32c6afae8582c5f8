//! Finds a hand's bones by their names, in the spellings that rigs commonly have.

use std::array::from_fn;

const FINGERS: [&str; 5] = ["Thumb", "Index", "Middle", "Ring", "Little"];
const PARTS: [&str; 5] = ["Metacarpal", "Proximal", "Intermediate", "Distal", "Tip"];

/// Indices into the skeleton. Fingers run from the thumb.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct HandBones {
    pub is_left: bool,
    pub wrist: usize,
    pub joints: [[usize; 3]; 5],
    pub tips: [Option<usize>; 5],
}

/// By their names in Godot's humanoid profile.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MissingBones(pub Vec<String>);

impl HandBones {
    /// The hand of the preferred side, unless the other side has more of its bones.
    pub fn find(names: &[String], prefer_left: bool) -> Result<Self, MissingBones> {
        let words: Vec<_> = names.iter().map(|name| words_of(name)).collect();
        let [preferred, other] = [prefer_left, !prefer_left].map(|left| find_side(&words, left));
        let missing =
            |side: &Result<_, MissingBones>| side.as_ref().err().map_or(0, |it| it.0.len());
        // A body with a broken left hand must not move its right hand instead.
        let is_absent = missing(&preferred) >= FINGERS.len() * 3;
        if is_absent && missing(&other) < missing(&preferred) { other } else { preferred }
    }
}

fn find_side(bones: &[Vec<String>], is_left: bool) -> Result<HandBones, MissingBones> {
    let side = if is_left { "Left" } else { "Right" };
    let find = |wanted: &[&str]| {
        let wanted: Vec<_> = wanted.iter().chain([&side]).map(|word| word.to_lowercase()).collect();
        bones.iter().position(|words| {
            wanted.iter().all(|word| words.contains(word))
                && words.iter().all(|word| wanted.contains(word) || word == "hand")
        })
    };
    let mut missing = Vec::new();
    let mut require = |bone: Option<usize>, name: String| {
        missing.extend(bone.is_none().then_some(name));
        bone.unwrap_or_default()
    };
    let wrist = require(find(&["hand"]).or_else(|| find(&["wrist"])), format!("{side}Hand"));
    let joints = FINGERS.map(|finger| {
        // Some rigs name the thumb's bones as they do a finger's.
        let is_thumb = finger == FINGERS[0] && find(&[finger, PARTS[2]]).is_none();
        let parts = if is_thumb { [0, 1, 3] } else { [1, 2, 3] }.map(|part| PARTS[part]);
        from_fn(|joint| {
            let numbered = || find(&[finger, ["1", "2", "3"][joint]]);
            let bone = find(&[finger, parts[joint]]).or_else(numbered);
            require(bone, format!("{side}{finger}{}", parts[joint]))
        })
    });
    let tips = FINGERS.map(|finger| find(&[finger, PARTS[4]]).or_else(|| find(&[finger, "4"])));
    if missing.is_empty() {
        Ok(HandBones { is_left, wrist, joints, tips })
    } else {
        Err(MissingBones(missing))
    }
}

/// `RightIndexProximal` and `Index_Proximal_R` have the same words.
fn words_of(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut last = ' ';
    for letter in name.chars() {
        let starts_word = (letter.is_uppercase() && last.is_lowercase())
            || letter.is_numeric() != last.is_numeric();
        spaced.extend(starts_word.then_some(' '));
        spaced.push(if letter.is_alphanumeric() { letter } else { ' ' });
        last = letter;
    }
    let usual = |word| match word {
        "l" => Some("left"),
        "r" => Some("right"),
        "pinky" => Some("little"),
        "finger" | "phalanx" | "mixamorig" => None,
        word => Some(word),
    };
    spaced.to_lowercase().split_whitespace().filter_map(usual).map(String::from).collect()
}
