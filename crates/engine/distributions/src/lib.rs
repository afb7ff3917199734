//! Probability distributions that give the same bits on every processor.
