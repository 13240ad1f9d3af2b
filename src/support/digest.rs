//! A short name for any data, which no other data has.

use serde::Serialize;
use sha2::{Digest as _, Sha256};

pub type Digest = [u8; 32];

pub fn digest(value: &impl Serialize) -> Digest {
    let bytes = postcard::to_stdvec(value);
    of_bytes(&bytes.expect("plain data has an encoding"))
}

pub fn of_bytes(bytes: &[u8]) -> Digest {
    Sha256::digest(bytes).into()
}

pub fn hex(digest: &Digest) -> String {
    digest.iter().map(|byte| format!("{byte:02x}")).collect()
}
