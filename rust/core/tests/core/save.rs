use interaction_core::glam::Affine3;
use interaction_core::save::*;
use proptest::prelude::*;
use proptest::sample::Index;
use serde_json::{Value, json};

use crate::generate::{pose, seeded};
use crate::shared_values::values;

fn saves() -> impl Strategy<Value = Save> {
    let target = (pose(500.0), values(), any::<bool>(), 0.0..100.0f32);
    proptest::collection::vec(target, 1..5).prop_map(|targets| {
        let mut save = Save { gone: ["Shelf/Vase".into()].into(), ..Save::default() };
        for (index, (pose, values, is_held, health)) in (0..).zip(targets) {
            let grips = vec![SavedGrip {
                seat: None,
                hand: format!("Hand{index}"),
                offset: pose.into(),
                point: Some(1),
                contact: Some(SavedContact { taken: pose.into(), bone: 2 }),
            }];
            let item = SavedItem {
                held: is_held.then_some(SavedHold { scale: 1.0, grips, by_points: index == 1 }),
                bones: (index == 2).then(|| {
                    [("Hips".into(), SavedBone { pose: pose.into(), velocity: [pose.position; 2] })]
                        .into()
                }),
                slot: Some(SavedSlot { inventory: "Bag".into(), index, order: index }),
                ..SavedItem::default()
            };
            let transform =
                Affine3::from_rotation_translation(pose.rotation, pose.position).to_cols_array();
            let mut target = SavedTarget {
                transform: Some(transform),
                item: Some(item),
                health: Some(health),
                ..SavedTarget::default()
            };
            target.set_values(&values);
            save.targets.insert(format!("Kiste {index}"), target);
        }
        save
    })
}

/// As Godot's JSON gives it back: with 14 digits of each float.
fn printed(data: &Value) -> Value {
    match data {
        Value::Number(number) if number.is_f64() => {
            format!("{:.13e}", number.as_f64().unwrap_or_default())
                .parse::<f64>()
                .unwrap_or_default()
                .into()
        }
        Value::Array(list) => list.iter().map(printed).collect(),
        Value::Object(fields) => {
            fields.iter().map(|(key, field)| (key.clone(), printed(field))).collect()
        }
        other => other.clone(),
    }
}

/// JSON pointers to all that is in the data.
fn places(data: &Value, above: &str) -> Vec<String> {
    let inner: Vec<_> = match data {
        Value::Array(list) => {
            list.iter().enumerate().map(|(index, it)| (index.to_string(), it)).collect()
        }
        Value::Object(fields) => fields.iter().map(|(key, it)| (key.clone(), it)).collect(),
        _ => Vec::new(),
    };
    let below = |(key, it): (String, _)| {
        let place = format!("{above}/{key}");
        places(it, &place).into_iter().chain([place])
    };
    inner.into_iter().flat_map(below).collect()
}

fn mutations() -> impl Strategy<Value = Value> {
    let all = [
        json!(true),
        json!(-1),
        json!(256),
        json!(0.5),
        json!(1e300),
        json!("../x"),
        json!([]),
        json!({}),
        json!([[0]]),
    ];
    proptest::sample::select(all.to_vec())
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn a_save_comes_back_from_text_as_it_was(save in saves()) {
        let data = write(&save);
        let loaded = read(printed(&data))?;
        prop_assert_eq!(write(&loaded), data);
        prop_assert!(loaded.targets.values().zip(save.targets.values()).all(|(a, b)| a.values() == b.values()));
    }

    #[test]
    fn any_change_or_cut_is_refused(save in saves(), place in any::<Index>(), value in proptest::option::of(mutations())) {
        let mut data = write(&save);
        let (before, place) = (data.clone(), place.get(&places(&data, "")).clone());
        let (parent, key) = place.rsplit_once('/').unwrap_or_default();
        match (value, data.pointer_mut(parent)) {
            (None, Some(Value::Object(fields))) => _ = fields.remove(key),
            (None, Some(Value::Array(list))) => _ = list.pop(),
            (value, _) => data.pointer_mut(&place).into_iter().zip(value).for_each(|(old, new)| *old = new),
        }
        prop_assume!(data != before);
        prop_assert!(read(data.clone()).is_err(), "{place}");
        // With no checksum, whatever is let through is fit to load.
        data["checksum"] = "".into();
        if let Ok(edited) = read(data) {
            prop_assert_eq!(read(write(&edited)).map(|again| write(&again)), Ok(write(&edited)));
        }
    }
}

#[test]
fn only_plain_paths_under_res_name_scenes() {
    assert!(is_scene_path("res://items/käse.tscn"));
    for path in [
        "user://a.tscn",
        "res://../a.tscn",
        "res://a//b.tscn",
        "res://a.tscn::1",
        "res://a\\..\\b.tscn",
        "a.tscn",
    ] {
        assert!(!is_scene_path(path), "{path}");
    }
}
