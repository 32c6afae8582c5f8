use interaction_core::tags::{Filter, Mismatch, Tags, is_well_formed};
use proptest::prelude::*;

use crate::generate::seeded;

fn tags<const N: usize>(names: [&str; N]) -> Tags {
    Tags::from_iter(names)
}

proptest! {
    #![proptest_config(seeded(512))]

    #[test]
    fn a_tag_has_exactly_its_ancestors(tag in prop::collection::vec("[ab]{1,2}", 1..4), other in prop::collection::vec("[ab]{1,2}", 1..4)) {
        prop_assert_eq!(tags([&tag.join(".")]).has(&other.join(".")), tag.starts_with(&other));
    }
}

#[test]
fn case_and_outer_spaces_are_ignored() {
    assert!(tags([" Épée.LONG\t"]).has("éPÉE "));
    assert!(tags(["ΟΔΟΣ.Α"]).has("ΟΔΟΣ"));
}

#[test]
fn a_slip_in_a_name_is_noticed() {
    for name in ["", " ", "Item", " Item.Long Sword "] {
        assert!(is_well_formed(name), "{name:?}");
    }
    for name in [".Item", "Item.", "Item..Key", "Item. Key", "Item, Key", "Item;Key"] {
        assert!(!is_well_formed(name), "{name:?}");
    }
}

#[test]
fn blank_slots_restrict_nothing() {
    assert!(Filter::new(tags(["", " "]), tags([""])).with_groups([String::new()]).is_empty());
}

#[test]
fn a_filter_names_what_does_not_fit() {
    let filter =
        Filter::new(tags(["Item", "Quest"]), tags(["Locked"])).with_groups(["Loot".to_owned()]);
    let check = |tags, group: &str| filter.check(&tags, |asked| asked == group);
    assert_eq!(check(tags(["Item.Spear", "Quest"]), "Loot"), Ok(()));
    assert_eq!(check(tags(["Item"]), "Loot"), Err(Mismatch::MissingTag("quest".into())));
    assert_eq!(
        check(tags(["Item", "Quest", "Locked.Hard"]), "Loot"),
        Err(Mismatch::BlockedTag("locked".into()))
    );
    assert_eq!(check(tags(["Item", "Quest"]), "loot"), Err(Mismatch::MissingGroup("Loot".into())));
}
