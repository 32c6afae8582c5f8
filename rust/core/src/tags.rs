//! Hierarchical tags, and the filter that a hand applies to them.
//!
//! ```
//! use interaction_core::tags::{Filter, Tags};
//!
//! let filter = Filter::new(Tags::from_iter(["Interaction.Item"]), Tags::default());
//! assert!(filter.check(&Tags::from_iter(["interaction.item.spear"]), |_| false).is_ok());
//! assert!(filter.check(&Tags::from_iter(["Interaction.ItemBox"]), |_| false).is_err());
//! ```

/// A set of dotted names. Case and outer spaces are ignored, and blank names are left out.
#[derive(Clone, Debug, Default)]
pub struct Tags(Vec<String>);

impl Tags {
    /// Whether the set has `name` or a tag below it: `A.B` is found in `{A.B.C}`, not in `{A.BC}`.
    pub fn has(&self, name: &str) -> bool {
        self.has_normal(&normalize(name))
    }

    /// Whether the set has no tags.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    fn has_normal(&self, name: &str) -> bool {
        let below = |rest: &str| rest.is_empty() || rest.starts_with('.');
        self.0.iter().any(|tag| tag.strip_prefix(name).is_some_and(below))
    }
}

/// False for a name that is likely a slip: one with an empty or padded part, or a list of several.
#[doc(hidden)]
pub fn is_well_formed(name: &str) -> bool {
    let is_part =
        |part: &str| !part.is_empty() && part == part.trim() && !part.contains([',', ';']);
    name.trim().is_empty() || name.trim().split('.').all(is_part)
}

fn normalize(name: &str) -> String {
    // Letter by letter: `str::to_lowercase` folds a Greek sigma by what follows it.
    name.trim().chars().flat_map(char::to_lowercase).collect()
}

impl<S: AsRef<str>> Extend<S> for Tags {
    fn extend<I: IntoIterator<Item = S>>(&mut self, names: I) {
        let names = names.into_iter().map(|name| normalize(name.as_ref()));
        self.0.extend(names.filter(|name| !name.is_empty()));
    }
}

impl<S: AsRef<str>> FromIterator<S> for Tags {
    fn from_iter<I: IntoIterator<Item = S>>(names: I) -> Self {
        let mut tags = Self::default();
        tags.extend(names);
        tags
    }
}

/// Which targets a hand accepts. The default accepts all.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    required: Tags,
    blocked: Tags,
    groups: Vec<String>,
}

/// Why a [`Filter`] turned a target down.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Mismatch {
    /// A required tag is missing.
    #[error("it lacks the tag \"{0}\"")]
    MissingTag(String),
    /// A blocked tag is present.
    #[error("it has the blocked tag \"{0}\"")]
    BlockedTag(String),
    /// The target is not in a required group.
    #[error("it is not in the group \"{0}\"")]
    MissingGroup(String),
}

impl Filter {
    /// A filter for targets with all of the `required` tags and none of the `blocked` ones.
    pub fn new(required: Tags, blocked: Tags) -> Self {
        Self { required, blocked, groups: Vec::new() }
    }

    /// Also requires every one of `groups`. Group names match exactly; blank ones are left out.
    pub fn with_groups(mut self, groups: impl IntoIterator<Item = String>) -> Self {
        self.groups.extend(groups.into_iter().filter(|group| !group.trim().is_empty()));
        self
    }

    /// Whether the filter accepts every target.
    pub fn is_empty(&self) -> bool {
        self.required.is_empty() && self.blocked.is_empty() && self.groups.is_empty()
    }

    /// Checks a target's tags and groups, and names the first thing that does not fit.
    pub fn check(&self, tags: &Tags, in_group: impl Fn(&str) -> bool) -> Result<(), Mismatch> {
        if let Some(tag) = self.required.0.iter().find(|tag| !tags.has_normal(tag)) {
            return Err(Mismatch::MissingTag(tag.clone()));
        }
        if let Some(tag) = self.blocked.0.iter().find(|tag| tags.has_normal(tag)) {
            return Err(Mismatch::BlockedTag(tag.clone()));
        }
        match self.groups.iter().find(|group| !in_group(group)) {
            Some(group) => Err(Mismatch::MissingGroup(group.clone())),
            None => Ok(()),
        }
    }
}
