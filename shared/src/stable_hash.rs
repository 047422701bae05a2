/// FNV-1a. Unlike the standard hasher it is the same in every release, so files may hold it.
pub fn stable_hash(bytes: impl IntoIterator<Item = u8>) -> u64 {
    bytes.into_iter().fold(0xcbf2_9ce4_8422_2325, |hash, byte| {
        (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
    })
}

#[cfg(test)]
mod tests {
    #[test]
    fn gives_the_published_value() {
        assert_eq!(super::stable_hash(*b"foobar"), 0x8594_4171_f739_67e8);
    }
}
