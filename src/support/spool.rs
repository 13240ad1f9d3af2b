//! A list that only grows, and moves to a temporary file once it is large. A long run keeps its
//! cases and results in these, so that its memory does not grow.

use anyhow::{Context, Result};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::io::{Read, Seek, SeekFrom, Write};
use std::marker::PhantomData;
use tempfile::SpooledTempFile;

const BYTES_IN_MEMORY: usize = 1 << 20;

pub struct Spool<T> {
    /// Each item stands after its length.
    file: RefCell<SpooledTempFile>,
    end: u64,
    item: PhantomData<T>,
}

impl<T> Default for Spool<T> {
    fn default() -> Self {
        Spool { file: SpooledTempFile::new(BYTES_IN_MEMORY).into(), end: 0, item: PhantomData }
    }
}

impl<T: Serialize + DeserializeOwned> Spool<T> {
    /// The offset at which the next item will stand. The first stands at 0.
    pub fn end(&self) -> u64 {
        self.end
    }

    pub fn push(&mut self, item: &T) -> Result<()> {
        let mut bytes = postcard::to_extend(item, vec![0; 8])?;
        let length = bytes.len() as u64 - 8;
        bytes[..8].copy_from_slice(&length.to_le_bytes());
        let file = self.file.get_mut();
        file.seek(SeekFrom::Start(self.end))?;
        file.write_all(&bytes)
            .context("cannot write to the temporary folder; free some room, or set TMPDIR")?;
        self.end += 8 + length;
        Ok(())
    }

    /// Reads the item at `offset`, and moves that on to the next. Returns `None` at the end.
    pub fn read(&self, offset: &mut u64) -> Result<Option<T>> {
        if *offset >= self.end {
            return Ok(None);
        }
        let mut file = self.file.borrow_mut();
        file.seek(SeekFrom::Start(*offset))?;
        let mut length = [0; 8];
        file.read_exact(&mut length)?;
        let mut bytes = vec![0; u64::from_le_bytes(length) as usize];
        file.read_exact(&mut bytes)?;
        *offset += 8 + bytes.len() as u64;
        Ok(Some(postcard::from_bytes(&bytes)?))
    }

    pub fn iter(&self) -> impl Iterator<Item = Result<T>> {
        let mut offset = 0;
        std::iter::from_fn(move || self.read(&mut offset).transpose())
    }
}

#[test]
fn items_come_back_in_order_from_memory_and_from_the_file() {
    let items: Vec<_> = (0..5).map(|digit| digit.to_string().repeat(digit * 300_000)).collect();
    let mut spool = Spool::default();
    for (index, item) in items.iter().enumerate() {
        spool.push(item).unwrap();
        assert!(spool.iter().map(Result::unwrap).eq(items[..=index].iter().cloned()));
    }
}
