//! Numbers in binary files.

#[derive(Clone, Copy, PartialEq)]
pub enum ByteOrder {
    Big,
    Little,
}

impl ByteOrder {
    pub const ALL: [Self; 2] = [Self::Big, Self::Little];

    pub fn name(self) -> &'static str {
        ["big-endian", "little-endian"][self as usize]
    }

    /// Of up to eight bytes.
    pub fn unsigned(self, bytes: &[u8]) -> u64 {
        let append = |value: u64, byte: &u8| value << 8 | u64::from(*byte);
        if self == Self::Big { bytes.iter().fold(0, append) } else { bytes.iter().rfold(0, append) }
    }

    /// Of one to eight bytes.
    pub fn signed(self, bytes: &[u8]) -> i64 {
        let spare_bits = 64 - 8 * bytes.len();
        (self.unsigned(bytes) << spare_bits) as i64 >> spare_bits
    }

    /// Of four or eight bytes.
    pub fn float(self, bytes: &[u8]) -> f64 {
        let bits = self.unsigned(bytes);
        if bytes.len() == 4 { f32::from_bits(bits as u32).into() } else { f64::from_bits(bits) }
    }

    /// The 32-bit word at `index`, if `bytes` reach that far.
    pub fn word(self, bytes: &[u8], index: usize) -> Option<u32> {
        Some(self.unsigned(bytes.get(4 * index..4 * index + 4)?) as u32)
    }
}
