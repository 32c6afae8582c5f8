//! The rules of the mechanisms. Facts about the world go in, and decisions come out.

pub mod episodes;

pub mod bow;
pub mod dock;
pub mod impact;
pub mod inventory;
pub mod push;
pub mod spear;
pub mod stab;
pub mod strike;

pub mod button;
pub mod damage;
