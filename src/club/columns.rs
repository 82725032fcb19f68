//! How our own types are spelled in the database. These spellings are stored data, and never change.

use std::time::Duration;

use rusqlite::types::{Assign, FromSql, FromSqlError, FromSqlResult, ToSql, ValueRef};

use super::{GameNumber, Name, Stage};
use crate::games::GameKind;
use crate::person::PersonId;
use crate::rules::Seat;
use crate::session::{Level, Pace, TimeControl};
use crate::store::{ListenAddress, Outcome};
use crate::table::Offer;
use crate::time::Time;

/// Stores `$own` as `$stored`. Reading gives `None` for what it could never have written.
macro_rules! column {
    ($own:ty, $stored:ty, $write:expr, $read:expr) => {
        impl ToSql for $own {
            fn to_sql(&self, target: Assign<'_>) -> rusqlite::Result<()> {
                let write: fn(&Self) -> $stored = $write;
                write(self).into_sql(target)
            }
        }

        impl FromSql for $own {
            fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
                let read: fn($stored) -> Option<Self> = $read;
                read(<$stored>::column_result(value)?).ok_or(FromSqlError::InvalidType)
            }
        }
    };
}

/// Stores each as it displays.
macro_rules! text_columns {
    ($($own:ty),*) => {
        $(column!($own, String, ToString::to_string, |text| text.parse().ok());)*
    };
}

text_columns!(Stage, Level, Pace, TimeControl, ListenAddress, Outcome, Offer);
column!(Name, String, ToString::to_string, |text| Name::stored(&text));
column!(GameKind, String, |kind| kind.name().into(), |text| text.parse().ok());
column!(GameNumber, i64, |number| number.0, |number| Some(Self(number)));
column!(PersonId, i64, |id| id.number() as i64, |id| u64::try_from(id).ok().map(Self::numbered));
column!(Seat, i64, |seat| seat.index() as i64, |index| Self::ALL.get(usize::try_from(index).ok()?).copied());
column!(Time, i64, |time| milliseconds(time.since(Self::EPOCH)), |time| Some(
    Self::EPOCH + Duration::from_millis(time.try_into().ok()?)
));

fn milliseconds(length: Duration) -> i64 {
    length.as_millis().try_into().unwrap_or(i64::MAX)
}
