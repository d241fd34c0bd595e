//! The general form of each problem, as `prob ask` offers it.

pub use crate::ball_gambling::urn;
pub use crate::bonus_cards::lottery;
pub use crate::dice_guessing::race;
pub use crate::meeting_geometry::meet;
pub use crate::ssr_streaks::streak;
pub use crate::volcano_minion::damage;
