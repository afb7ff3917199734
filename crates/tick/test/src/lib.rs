//! The standard worldfan gates, as one call in a test.
