//! How often each thing has been called.

use std::collections::BTreeMap;
use std::mem;
use std::sync::{Mutex, MutexGuard, PoisonError};

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Callee {
    /// A method of an engine class, by the address of its `MethodBind`.
    Method(usize),
    /// A function of the C interface.
    Function(&'static str),
}

struct Counts {
    method_names: BTreeMap<usize, String>,
    calls: BTreeMap<Callee, u64>,
}

fn counts() -> MutexGuard<'static, Counts> {
    static COUNTS: Mutex<Counts> =
        Mutex::new(Counts { method_names: BTreeMap::new(), calls: BTreeMap::new() });
    COUNTS.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn name_method(address: usize, name: String) {
    counts().method_names.insert(address, name);
}

pub fn add(callee: Callee) {
    *counts().calls.entry(callee).or_default() += 1;
}

/// A line `NAME COUNT` for everything called since the last time. Only a method's name has a dot.
pub fn take() -> String {
    let mut counts = counts();
    let lines = mem::take(&mut counts.calls).into_iter().map(|(callee, count)| match callee {
        Callee::Method(address) => format!("{} {count}\n", counts.method_names[&address]),
        Callee::Function(name) => format!("{name} {count}\n"),
    });
    lines.collect()
}
