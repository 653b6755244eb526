#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    inkfolk_tests::fuzz::palette(bytes);
});
