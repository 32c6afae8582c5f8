//! Exported arrays of objects.

use godot::meta::shape::GodotShape;
use godot::prelude::*;
use godot::register::property::{Export, Var};

type Typed<T> = Array<Option<Gd<T>>>;

/// An `Array[T]` property, whose slots the inspector may leave empty.
///
/// Like Godot's own, and unlike the `godot` crate's, it can be assigned an untyped array.
pub struct Slots<T: GodotClass>(Typed<T>);

impl<T: GodotClass> Default for Slots<T> {
    fn default() -> Self {
        Self(Array::new())
    }
}

/// The copy shares the array, and so sees what a script appends to it.
impl<T: GodotClass> Clone for Slots<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: GodotClass> Slots<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A copy of what is in the slots. Reading them as typed would panic on a node that has been freed.
    pub fn filled(&self) -> Vec<Gd<T>> {
        if self.is_empty() {
            return Vec::new();
        }
        Self::var_get(self).iter_shared().filter_map(|slot| slot.try_to().ok()).collect()
    }
}

impl<T: GodotClass> GodotConvert for Slots<T> {
    type Via = AnyArray;

    fn godot_shape() -> GodotShape {
        Typed::<T>::godot_shape()
    }
}

impl<T: GodotClass> Var for Slots<T> {
    type PubType = AnyArray;

    fn var_get(field: &Self) -> AnyArray {
        field.0.clone().upcast_any_array()
    }

    fn var_set(field: &mut Self, value: AnyArray) {
        let is_unset = |slot: &Variant| {
            matches!(slot.get_type(), VariantType::NIL | VariantType::OBJECT) && !slot.booleanize()
        };
        let convert = |slot: Variant| match slot.try_to() {
            Err(_) if is_unset(&slot) => Ok(None),
            object => object.map(Some).map_err(|_| slot),
        };
        let class = T::class_id();
        match value.to_variant().try_to().or_else(|_| value.iter_shared().map(convert).collect()) {
            Ok(typed) => field.0 = typed,
            Err(stray) => {
                godot_error!("An Array[{class}] cannot hold {stray}. Nothing was changed.")
            }
        }
    }

    fn var_pub_get(field: &Self) -> AnyArray {
        Self::var_get(field)
    }

    fn var_pub_set(field: &mut Self, value: AnyArray) {
        Self::var_set(field, value);
    }
}

impl<T: GodotClass> Export for Slots<T> {}
