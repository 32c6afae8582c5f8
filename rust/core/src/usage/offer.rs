use crate::net::protocol::{Refusal, Rejection};

/// What the player does to stop a running use. Scenes store these as numbers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Interruption {
    #[default]
    None,
    OnRelease,
    OnSecondPress,
}

impl Interruption {
    pub fn from_number(number: i64) -> Self {
        let mut all = [Self::OnRelease, Self::OnSecondPress].into_iter();
        all.find(|&kind| kind as i64 == number).unwrap_or_default()
    }
}

/// How the use of an option runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Terms {
    pub use_time: f64,
    pub interruption: Interruption,
    /// The pawn first walks to an approach point.
    pub approaches: bool,
    pub act_while_moving: bool,
    pub for_holder: bool,
    /// Its own cooldown sets the rate, and the hand's `min_action_interval` does not count.
    pub is_self_paced: bool,
}

/// An option that a hand may use now.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Offer {
    pub option: String,
    pub terms: Terms,
}

/// The option named `wanted` among a target's, each with its refusal if it has one.
///
/// With no name it is the first on offer. Failing that, the refusal is that of the option that passed
/// the most checks: a locked door says that the key is missing, not that it cannot be closed.
pub fn pick<'a, T>(
    options: impl IntoIterator<Item = (&'a str, Option<&'a Refusal>, T)>,
    wanted: &str,
) -> Result<T, Refusal> {
    let progress = |refusal: &Refusal| match refusal.rejection {
        Rejection::HandBusy => 0,
        Rejection::Unavailable => 1,
        Rejection::Cooldown => 2,
        later => later as u8,
    };
    let mut furthest: Option<&Refusal> = None;
    let named = options.into_iter().filter(|&(id, ..)| wanted.is_empty() || id == wanted);
    for (_, refusal, option) in named {
        let Some(refusal) = refusal else { return Ok(option) };
        furthest = furthest.filter(|known| progress(known) >= progress(refusal)).or(Some(refusal));
    }
    Err(furthest.cloned().unwrap_or(Rejection::Unavailable.into()))
}
