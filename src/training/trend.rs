//! A rating or an accuracy over time.

/// A number over time, the oldest first, with each one's date.
pub(crate) struct Trend {
    pub(crate) title: &'static str,
    /// A percentage is summed up by its average, and a rating by where it stands now.
    pub(super) is_a_percentage: bool,
    pub(crate) points: Vec<(String, f32)>,
}

impl Trend {
    pub(crate) fn headline(&self) -> String {
        let values = || self.points.iter().map(|&(_, value)| value);
        match values().next_back() {
            None => self.title.into(),
            Some(_) if self.is_a_percentage => format!(
                "{}, average {}",
                self.title,
                self.figure(values().sum::<f32>() / values().len() as f32)
            ),
            Some(latest) => format!("{}, now {}", self.title, self.figure(latest)),
        }
    }

    pub(crate) fn figure(&self, value: f32) -> String {
        format!("{value:.0}{}", if self.is_a_percentage { "%" } else { "" })
    }

    /// The bottom and the top of a chart of it.
    pub(crate) fn scale(&self) -> (f32, f32) {
        let values = || self.points.iter().map(|&(_, value)| value);
        let (least, most) = (values().fold(f32::MAX, f32::min), values().fold(f32::MIN, f32::max));
        let step = if most > 100.0 { 100.0 } else { 10.0 };
        ((least / step - 0.5).floor().max(0.0) * step, (most / step).ceil().max(1.0) * step)
    }
}
