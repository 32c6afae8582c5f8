use interaction_core::shared_values::{MAX_KEYS, SharedValue, SharedValues, are_well_formed};
use proptest::prelude::*;

use crate::generate::seeded;

pub fn values() -> impl Strategy<Value = SharedValues> {
    let value = prop_oneof![
        any::<bool>().prop_map(SharedValue::Bool),
        any::<i64>().prop_map(SharedValue::Int),
        any::<f64>().prop_map(SharedValue::Float),
        "\\PC{0,8}".prop_map(SharedValue::Text),
        any::<[i32; 3]>().prop_map(SharedValue::Vector3i),
    ];
    proptest::collection::vec(("[a-zü]{1,2}", value), 0..2 * MAX_KEYS).prop_map(|entries| {
        let mut values = SharedValues::default();
        entries.into_iter().for_each(|(key, value)| _ = values.set(&key, Some(value)));
        values
    })
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn changes_lead_from_any_values_to_any_others(mut before in values(), after in values()) {
        let changes = after.changes_from(&before);
        prop_assert!(are_well_formed(&changes));
        before.apply(changes);
        prop_assert_eq!(before, after);
    }

    #[test]
    fn adding_keeps_within_the_limits_and_keeps_integers_whole(before in values(), amounts in values()) {
        let mut after = before.clone();
        _ = after.add_all(&amounts);
        prop_assert!(after.iter().count() <= MAX_KEYS && are_well_formed(&after.changes_from(&before)));
        for (key, amount) in amounts.iter() {
            if let (Some(&SharedValue::Int(own)), &SharedValue::Int(amount)) = (before.get(key), amount) {
                prop_assert_eq!(after.get(key), Some(&SharedValue::Int(own.saturating_add(amount))));
            }
        }
    }
}
