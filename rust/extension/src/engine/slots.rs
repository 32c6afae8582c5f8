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

impl<T: GodotClass> Slots<T> {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// A copy of what is in the slots. Reading them as typed would panic on a node that has been freed.
    pub fn filled(&self) -> Vec<Gd<T>> {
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
        let convert = |slot: Variant| match slot.try_to() {
            Ok(object) => Ok(Some(object)),
            Err(_)
                if matches!(slot.get_type(), VariantType::NIL | VariantType::OBJECT)
                    && !slot.booleanize() =>
            {
                Ok(None)
            }
            Err(_) => Err(slot),
        };
        match value.to_variant().try_to().or_else(|_| value.iter_shared().map(convert).collect()) {
            Ok(typed) => field.0 = typed,
            Err(stray) => godot_error!(
                "An Array[{}] cannot hold {stray}. Nothing was changed.",
                T::class_id()
            ),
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
