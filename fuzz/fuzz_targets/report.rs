//! Any bytes as a tester's report.

#![no_main]

use songshu::format::fuzzing::check_report;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| check_report(bytes));
