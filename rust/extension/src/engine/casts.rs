//! Remembers which class an object has been found to be.
//!
//! The `godot` crate compares class names for every cast, even an upcast, and for every lookup by
//! id. That takes as long as twenty other calls, and the answer never changes.

use std::any::{Any, TypeId};
use std::cell::RefCell;

use godot::prelude::*;
use interaction_core::FastMap;

/// An answer that has not been asked for in this many frames is forgotten.
const SWEEP_FRAMES: u32 = 32;

struct Answer {
    is_one: bool,
    /// A `Gd` of that class, unless it would keep the object alive.
    object: Option<Box<dyn Any>>,
    used: bool,
}

#[derive(Default)]
struct Casts {
    answers: FastMap<(InstanceId, TypeId), Answer>,
    frames: u32,
}

thread_local! {
    static CASTS: RefCell<Casts> = RefCell::default();
}

fn answer<T: GodotClass, R>(id: InstanceId, read: impl FnOnce(&Answer) -> Option<R>) -> Option<R> {
    // Asking first spares a freed object the cost of an error value.
    id.lookup_validity().then_some(())?;
    CASTS.with_borrow_mut(|casts| {
        let answer = casts.answers.entry((id, TypeId::of::<T>())).or_insert_with(|| {
            let object = Gd::<T>::try_from_instance_id(id).ok();
            let is_one = object.is_some();
            let object =
                object.filter(|_| !id.is_ref_counted()).map(|object| Box::new(object) as _);
            Answer { is_one, object, used: true }
        });
        answer.used = true;
        read(answer)
    })
}

pub fn is_a<T: GodotClass>(id: InstanceId) -> bool {
    answer::<T, _>(id, |answer| answer.is_one.then_some(())).is_some()
}

/// The object with this id, if it is alive and a `T`.
pub fn find<T: GodotClass>(id: InstanceId) -> Option<Gd<T>> {
    if id.is_ref_counted() {
        return id.lookup_validity().then(|| Gd::try_from_instance_id(id).ok())?;
    }
    answer::<T, _>(id, |answer| answer.object.as_ref()?.downcast_ref().cloned())
}

/// Call once a frame.
pub fn sweep() {
    CASTS.with_borrow_mut(|Casts { answers, frames }| {
        *frames = (*frames + 1) % SWEEP_FRAMES;
        if *frames == 0 {
            answers.retain(|_, answer| std::mem::take(&mut answer.used));
            answers.shrink_to(2 * answers.len());
        }
    });
}

pub fn forget_all() {
    drop(CASTS.take());
}

pub trait Cast<T: GodotClass> {
    /// In place of `try_cast`.
    fn as_a<U: GodotClass>(&self) -> Option<Gd<U>>;

    /// In place of `upcast`.
    fn up<U: GodotClass>(&self) -> Gd<U>
    where
        T: Inherits<U>;

    /// In place of `is_dynamic_class_of`.
    fn is_a<U: GodotClass>(&self) -> bool;
}

impl<T: GodotClass> Cast<T> for Gd<T> {
    fn as_a<U: GodotClass>(&self) -> Option<Gd<U>> {
        find(self.instance_id_unchecked())
    }

    fn is_a<U: GodotClass>(&self) -> bool {
        is_a::<U>(self.instance_id_unchecked())
    }

    fn up<U: GodotClass>(&self) -> Gd<U>
    where
        T: Inherits<U>,
    {
        self.as_a().unwrap_or_else(|| self.clone().upcast())
    }
}
