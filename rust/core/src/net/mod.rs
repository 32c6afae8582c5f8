//! Both ends of the network: the messages, the server's side and a client's.

pub mod host;
pub mod protocol;
pub(crate) mod replica;
pub(crate) mod requests;
