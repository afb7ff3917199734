//! Parquet footers that older readers accept.

use std::io::{self, Write};

/// A footer ends with each column's order, in Thrift's compact encoding, and then these bytes: its
/// own end, its length and `PAR1`.
const CLOSING_BYTES: usize = 1 + 4 + 4;
const TYPE_DEFINED_ORDER: [u8; 3] = [0x1c, 0, 0];
const IEEE_754_TOTAL_ORDER: [u8; 3] = [0x2c, 0, 0];

/// Passes on a Parquet file, with every column in its type's own order.
///
/// The `parquet` crate always gives floats IEEE 754's total order, on which Polars fails up to
/// 1.40. The two orders agree on columns without NaN or a negative zero.
#[derive(Debug)]
pub struct PortableFooter<W> {
    sink: W,
    /// The latest bytes, any of which may turn out to be an order.
    held: Vec<u8>,
    orders_bytes: usize,
}

impl<W: Write> PortableFooter<W> {
    /// For an unencrypted file of this many leaf columns.
    pub fn new(sink: W, columns: usize) -> Self {
        Self { sink, held: Vec::new(), orders_bytes: columns * TYPE_DEFINED_ORDER.len() }
    }

    /// Writes the end of the file, which is incomplete until then, and returns the sink.
    pub fn finish(mut self) -> io::Result<W> {
        let is_whole = self.held.len() == self.orders_bytes + CLOSING_BYTES;
        let unexpected = || io::Error::other("the Parquet footer does not end with column orders");
        let orders = self.held.get_mut(..self.orders_bytes).filter(|_| is_whole);
        for order in orders.ok_or_else(unexpected)?.as_chunks_mut().0 {
            if ![TYPE_DEFINED_ORDER, IEEE_754_TOTAL_ORDER].contains(order) {
                return Err(unexpected());
            }
            *order = TYPE_DEFINED_ORDER;
        }
        self.sink.write_all(&self.held)?;
        Ok(self.sink)
    }
}

impl<W: Write> Write for PortableFooter<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.held.extend_from_slice(bytes);
        let passed = self.held.len().saturating_sub(self.orders_bytes + CLOSING_BYTES);
        self.sink.write_all(self.held.drain(..passed).as_slice())?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.sink.flush()
    }
}
