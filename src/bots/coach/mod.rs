//! What the searches find, as advice: tips, threats, and reviews that say why.

mod accuracy;
mod fact;
mod grade;
mod judgement;
mod reason;
mod review;
#[cfg(test)]
mod tests;
mod threats;
mod tip;

pub(crate) use accuracy::{accuracy, chances};
pub(crate) use fact::{Bearing, Fact};
pub(crate) use grade::Grade;
pub(crate) use judgement::{Judgement, deciding_error};
pub(crate) use reason::Kind as ReasonKind;
pub(crate) use review::{Reviewer, judge, review};
pub(crate) use threats::{Threats, threats};
pub(crate) use tip::{describe_merit, tip};
