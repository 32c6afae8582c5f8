//! A property of one of our own classes, for a file that cannot import that class without a circle.

use std::marker::PhantomData;

use godot::meta::ClassId;
use godot::meta::conv::ByValue;
use godot::meta::error::ConvertError;
use godot::meta::shape::{ClassHeritage, GodotShape};
use godot::prelude::*;
use godot::register::property::SimpleVar;

/// Stands for a class.
pub trait ClassName {
    type Base: GodotClass;
    const NAME: &str;
    const HERITAGE: ClassHeritage;
}

/// An object or null, which scripts and the help see as a `C`.
pub struct ByName<C: ClassName>(Option<Gd<C::Base>>, PhantomData<C>);

impl<C: ClassName> Clone for ByName<C> {
    fn clone(&self) -> Self {
        self.0.clone().into()
    }
}

impl<C: ClassName> From<Option<Gd<C::Base>>> for ByName<C> {
    fn from(object: Option<Gd<C::Base>>) -> Self {
        Self(object, PhantomData)
    }
}

impl<C: ClassName> GodotConvert for ByName<C> {
    type Via = Option<Gd<C::Base>>;

    fn godot_shape() -> GodotShape {
        let class_id = ClassId::new_dynamic(C::NAME);
        GodotShape::Class { class_id, heritage: C::HERITAGE, is_nullable: true }
    }
}

impl<C: ClassName> ToGodot for ByName<C> {
    type Pass = ByValue;

    fn to_godot(&self) -> Self::Via {
        self.0.clone()
    }
}

impl<C: ClassName> FromGodot for ByName<C> {
    fn try_from_godot(object: Self::Via) -> Result<Self, ConvertError> {
        Ok(object.into())
    }
}

impl<C: ClassName> SimpleVar for ByName<C> {}

macro_rules! class_name {
    ($name:ident: $base:ty, $heritage:ident) => {
        pub struct $name;

        impl ClassName for $name {
            type Base = $base;
            const NAME: &str = stringify!($name);
            const HERITAGE: ClassHeritage = ClassHeritage::$heritage;
        }
    };
}

class_name!(InteractorNode: Node3D, Node);
class_name!(InteractableNode: Node3D, Node);
class_name!(InteractionOption: Resource, Resource);
