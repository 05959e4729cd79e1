//! Writing files so that nothing is lost, and nobody gains access to them.

mod access;
mod atomic;
mod claim;
mod stamp;

#[cfg(feature = "gui")]
pub(crate) use access::make_private_folder;
pub(crate) use atomic::write_atomically;
pub(crate) use claim::Claim;
#[cfg(feature = "gui")]
pub(crate) use stamp::Stamp;
