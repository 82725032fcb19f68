//! What the benchmarks and tuning tools need from inside. Nothing here is promised to last.

mod board;
mod screen;

pub use board::FilledBoard;
pub use screen::Offscreen;
