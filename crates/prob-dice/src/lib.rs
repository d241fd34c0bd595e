//! Dice notation.
